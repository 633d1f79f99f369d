import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  type Environment,
  isSamePlace,
  isWorktreesFolder,
  messageOf,
  pathBelow,
  Repository,
} from '../../system/index.ts';

export interface GitAccess {
  readonly env: Environment;
  readonly signal?: AbortSignal | undefined;
}

export interface WorkingTree {
  readonly hash: string;
  /** Each file's mode and content hash, by its path from the top. */
  readonly files: ReadonlyMap<string, string>;
}

/** Why git gave no answer. */
export interface Unknown {
  readonly unknown: string;
}

/** Hashing copies every untracked file, and a repository can hold a whole home folder. */
const LONGEST_SECONDS = 30;
const SUBMODULE_MODE = '160000';

/** Puts a question to the repository that holds a folder. Nothing but the user's interrupt is thrown. */
export async function askGit<Answer>(
  folder: string,
  { env, signal }: GitAccess,
  question: (repository: Repository, access: GitAccess) => Promise<Answer>,
): Promise<Answer | Unknown> {
  const limit = AbortSignal.timeout(LONGEST_SECONDS * 1000);
  const access = { env, signal: signal ? AbortSignal.any([signal, limit]) : limit };
  try {
    return await question(await Repository.at(folder, env, access.signal), access);
  } catch (error) {
    signal?.throwIfAborted();
    if (limit.aborted) return { unknown: `git took more than ${LONGEST_SECONDS} seconds` };
    return { unknown: messageOf(error).replace(/^(not a git repository).*/, '$1') };
  }
}

/**
 * The tree that committing everything would make, less the paths of `without`, which start at the top. Those are left
 * out even where git tracks them, so that committing an anchor does not change the hash.
 */
export function readTree(repository: Repository, without: readonly string[], access: GitAccess): Promise<WorkingTree> {
  return repository.withWorkingTree(async (_, env) => {
    const files = new Map<string, string>();
    const updates: string[] = [];
    for (const line of (await repository.ask(['ls-files', '--stage', '-z'], { env })).split('\0')) {
      const [, mode, hash = '', path] = /^(\d+) (\w+) \d\t(.+)$/s.exec(line) ?? [];
      if (path === undefined) continue;
      const isSubmodule = mode === SUBMODULE_MODE;
      const isLeftOut = without.includes(path);
      if (isLeftOut || (isSubmodule && isWorktreesFolder(dirname(path)))) {
        updates.push(`0 ${hash}\t${path}\0`);
        continue;
      }
      const inner = without.flatMap((own) => (isSubmodule ? (pathBelow(path, own) ?? []) : []));
      const content = (isSubmodule && (await dirtyTreeOf(join(repository.top, path), inner, access))) || hash;
      if (content !== hash) updates.push(`${mode} ${content}\t${path}\0`);
      files.set(path, `${mode} ${content}`);
    }
    if (updates.length > 0)
      await repository.ask(['update-index', '-z', '--index-info'], { env, input: updates.join('') });
    return { hash: await repository.ask(['write-tree'], { env }), files };
  });
}

/** Git names a submodule by its commit alone, which says nothing of the edits in it. */
async function dirtyTreeOf(folder: string, without: readonly string[], access: GitAccess): Promise<string | undefined> {
  if (!existsSync(join(folder, '.git'))) return undefined;
  // A git hook is told where the outer repository is.
  const env = { ...access.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const submodule = await Repository.at(folder, env, access.signal);
  if (!isSamePlace(folder, submodule.top)) return undefined;
  const { hash } = await readTree(submodule, without, { ...access, env });
  return hash === (await submodule.tryAsk(['rev-parse', 'HEAD^{tree}'])) ? undefined : hash;
}
