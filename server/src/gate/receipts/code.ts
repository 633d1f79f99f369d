import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { GitError, type JsonObject, orUndefined, pathBelow, realPlace, type Repository } from '../../system/index.ts';
import { askGit, type GitAccess, readTree, type WorkingTree } from './tree.ts';

export interface SpecPlace {
  readonly path: string;
  readonly root: string;
}

const PATHS_KEPT = 10;

/**
 * Notes the code that the checks are about to see. The function that it returns is called after them, and gives the
 * receipt's fields. `ownFiles` are what the run itself writes, which is no part of the code.
 */
export async function watchCode(
  spec: SpecPlace,
  ownFiles: readonly string[],
  access: GitAccess,
): Promise<() => Promise<JsonObject>> {
  const named = { commit: null as string | null, tree: null, spec_hash: hashOfFile(spec.path) ?? null };
  const before = await askGit(spec.root, access, async (repository, limited) => {
    await refuseIgnored(repository, spec.root);
    named.commit = (await repository.commitOf('HEAD')) ?? null;
    const without = pathsIn(repository, ownFiles);
    const specFile = relative(repository.top, realPlace(resolve(spec.path))).replaceAll(sep, '/');
    return { tree: await readTree(repository, without, limited), without, specFile };
  });

  return async () => {
    if ('unknown' in before) return { ...named, tree_unknown: before.unknown };
    const { tree, without, specFile } = before;
    const after = await askGit(spec.root, access, async (repository, limited) => ({
      changes: await changesBetween(tree, await readTree(repository, without, limited), repository),
    }));
    if ('unknown' in after) return { ...named, tree_unknown: after.unknown };
    return { ...named, tree: tree.hash, tree_without: without, spec_file: specFile, changed_in_run: after.changes };
  };
}

export function hashOfFile(path: string): string | undefined {
  return orUndefined(() => createHash('sha256').update(readFileSync(path)).digest('hex'));
}

/** Those of `files` that lie in a repository, from its top. */
export function pathsIn({ top }: Repository, files: readonly string[]): string[] {
  return [...new Set(files.flatMap((file) => pathBelow(top, realPlace(resolve(file))) || []))];
}

/** The tree of a repository that ignores the project would stay the same whatever happened to the code. */
export async function refuseIgnored(repository: Repository, root: string): Promise<void> {
  const [folder] = pathsIn(repository, [root]);
  if (folder !== undefined && (await repository.tryAsk(['check-ignore', '--', `./${folder}`])) !== undefined) {
    throw new GitError("git ignores the project's folder");
  }
}

async function changesBetween(before: WorkingTree, after: WorkingTree, repository: Repository) {
  if (before.hash === after.hash) return undefined;
  const tracked = new Set((await repository.ask(['ls-files', '-z'])).split('\0'));
  const paths = [...new Set([...before.files.keys(), ...after.files.keys()])];
  const changed = paths.filter((path) => before.files.get(path) !== after.files.get(path));
  const code = changed.filter((path) => tracked.has(path));
  const shown = code.length > 0 ? code : changed;
  return { tree: after.hash, tracked: code.length > 0, count: shown.length, paths: shown.slice(0, PATHS_KEPT) };
}
