// A change as the rest of the proof sees it. Paths start at the spec's root, with forward slashes.
import { join, relative, sep } from 'node:path';
import { type CheckAnalysis, isCache, type ProjectListing } from '../../gate/index.ts';
import { LIMITS, messageOf, paced, PROJECT_INSTALL_PATH, readTextFile, type Repository } from '../../system/index.ts';
import { isTest, withAncestors } from '../../tools/index.ts';
import { type ParsedFile, parseFile } from '../syntax/parser.ts';
import { digestOf, type FileDiff, readBlobs } from './diff.ts';
import { holdsTests, isWorthReading, type Role, roleOf } from './roles.ts';

export interface FileVersion {
  readonly path: string;
  readonly text: string;
  /** Undefined where no grammar reads it. */
  readonly parsed: ParsedFile | undefined;
}

export interface ChangedFile {
  /** Where it is or, if it is gone, where it was. */
  readonly path: string;
  readonly role: Role;
  readonly old: (FileVersion & { readonly bytes: Buffer }) | undefined;
  readonly now: FileVersion | undefined;
  readonly isAdded: boolean;
  /** Why it exists and has no `now`. */
  readonly unreadable?: string;
}

export interface Change {
  readonly files: readonly ChangedFile[];
  /** The changed paths that lie outside the root. */
  readonly outside: readonly string[];
  /** Stands for the content of the change. */
  readonly digest: string;
}

interface ChangeContext {
  readonly repository: Repository;
  readonly project: ProjectListing;
  readonly analyses: readonly CheckAnalysis[];
  readonly signal: AbortSignal | undefined;
}

export async function readChange(diffs: readonly FileDiff[], context: ChangeContext): Promise<Change> {
  const { repository, project, analyses, signal } = context;
  const fromRoot = (path = '') => pathBetween(repository.top, path, project.root);
  const pathOf = ({ old, now }: FileDiff) => fromRoot((now ?? old)?.path);
  const isInside = (diff: FileDiff) => !pathOf(diff).startsWith('../');
  const own = diffs.filter((diff) => isInside(diff) && isOwn(pathOf(diff), project));
  const blobs = await readBlobs(
    own.flatMap(({ old }) => old?.id ?? []),
    repository,
  );

  const files: ChangedFile[] = [];
  for await (const diff of paced(own, signal)) {
    const path = pathOf(diff);
    const versionOf = async (at: string, text: string) => ({
      path: at,
      text,
      parsed: isWorthReading(path, text, project.packs) ? await parseFile(at, text) : undefined,
    });
    const bytes = diff.old && blobs.get(diff.old.id);
    const old = bytes && { ...(await versionOf(fromRoot(diff.old.path), bytes.toString())), bytes };
    const { text, unreadable } = diff.now ? readChanged(join(project.root, path)) : {};
    const now = text === undefined ? undefined : await versionOf(path, text);
    // Tests that were moved out of their folder are still to be accounted for.
    const wasTests = old !== undefined && old.path !== path && holdsTests([old], project.packs);
    const role =
      wasTests && !old.parsed?.language.isTestModule && isTest(old.path, project.packs)
        ? 'test'
        : roleOf(path, [now ?? [], old ?? []].flat(), analyses, project.packs);
    files.push({ path, role, old, now, isAdded: !diff.old, unreadable });
  }
  const outside = diffs.filter((diff) => !isInside(diff));
  return { files, outside: outside.map(pathOf), digest: digestOf([own, outside]) };
}

/** A path that starts at one folder, as it reads from another. */
export function pathBetween(from: string, path: string, to: string): string {
  return relative(to, join(from, path)).replaceAll(sep, '/');
}

function isOwn(path: string, { entries }: ProjectListing): boolean {
  const isInstalled = `/${path}`.includes(`/${PROJECT_INSTALL_PATH}/`);
  const isDependency = withAncestors(path).some((part) => entries.get(part) === 'dependency');
  return !isInstalled && !isDependency && !path.split('/').some(isCache);
}

function readChanged(path: string): { text?: string; unreadable?: string } {
  try {
    return { text: readTextFile(path, LIMITS.changedFileBytes, { keepBom: true, utf8Only: true }) };
  } catch (error) {
    return { unreadable: messageOf(error).replace(`${path}: `, '') };
  }
}
