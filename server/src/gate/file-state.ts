import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { loadProjectPacks } from '../packs/index.ts';
import { isWithin, listFolder, MEGABYTE, orUndefined, paced, realPlace } from '../system/index.ts';
import { refuseIgnored } from './receipts/code.ts';
import { askGit, type GitAccess, readTree } from './receipts/tree.ts';
import { isCache, listIgnored, listProject } from './worlds/listing.ts';

/** A text for each absolute path, which changes when what is there does. */
export type FileStamps = Readonly<Record<string, string>>;

export interface FileState {
  /** The top of the repository, or else the project's folder. */
  readonly top: string;
  readonly files: FileStamps;
}

const LARGEST_HASHED = 4 * MEGABYTE;
const LONGEST_LISTING_MS = 30_000;

/**
 * The files that a result rests on: those of the repository that holds `root`, as a receipt names them. Without one, those
 * of `folder` too. What git ignores is left out, and so are caches and our own records.
 */
export async function readFileState(root: string, folder: string, access: GitAccess): Promise<FileState> {
  const inGit = await askGit(root, access, async (repository, limited) => {
    await refuseIgnored(repository, root);
    const { top } = repository;
    const code = [...(await readTree(repository, [], limited)).files].filter(
      ([path]) => !path.split('/').some(isCache),
    );
    return { top, files: Object.fromEntries(code.map(([path, stamp]) => [join(top, path), stamp])) };
  });
  if (!('unknown' in inGit)) return inGit;

  const top = realPlace(isWithin(realPlace(folder), realPlace(root)) ? folder : root);
  const signal = AbortSignal.timeout(LONGEST_LISTING_MS);
  const ignored = await listIgnored(top, access.env, signal);
  const listing = await listProject(top, { packs: loadProjectPacks(access.env, top), ignored, signal });
  const files: Record<string, string> = {};
  for await (const path of paced(listing.files, signal)) {
    if (!listing.ignored.has(path)) files[join(top, path)] = stampOf(join(top, path));
  }
  return { top, files };
}

/** For paths that a run names, wherever they lie and whether or not they exist. */
export function stampsOf(paths: readonly string[]): FileStamps {
  return Object.fromEntries(paths.map((path) => [path, stampOf(path)]));
}

function stampOf(path: string): string {
  const stamp = orUndefined(() => {
    const stats = statSync(path);
    if (stats.isDirectory()) return listFolder(path).length > 0 ? 'folder' : 'empty folder';
    if (!stats.isFile() || stats.size > LARGEST_HASHED) return `${stats.size} ${stats.mtimeMs}`;
    return createHash('sha1').update(readFileSync(path)).digest('hex');
  });
  return stamp ?? 'unreadable';
}
