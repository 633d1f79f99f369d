import { orUndefined } from './errors.ts';
import {
  accessSync,
  constants,
  type Dirent,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';

/** What is at a path, following links. A path that cannot be looked at, for whatever reason, has nothing. */
export function kindOfPath(path: string): 'folder' | 'file' | undefined {
  const stats = orUndefined(() => statSync(path, { throwIfNoEntry: false }));
  return stats && (stats.isDirectory() ? 'folder' : 'file');
}

/** For suggestions, where a folder that cannot be listed is as good as an empty one. */
export function listFolder(path: string): Dirent[] {
  return orUndefined(() => readdirSync(path, { withFileTypes: true })) ?? [];
}

/** Undefined for a path that is missing, or for a link that dangles or loops. */
export function realPathOf(path: string): string | undefined {
  return orUndefined(() => realpathSync.native(path));
}

/** Bounds a folder of disposable files. Other processes may be adding and removing files at the same time. */
export function keepNewestFiles(folder: string, count: number): void {
  const names = readdirSync(folder);
  if (names.length <= count) return;
  const oldestLast = names
    .map((name) => join(folder, name))
    .map((path) => ({ path, modified: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.modified - a.modified);
  for (const { path } of oldestLast.slice(count)) rmSync(path, { force: true });
}

/** Whether a path is a readable regular file that is not empty. Reading a FIFO would hang. */
export function hasContent(path: string | undefined): path is string {
  const stats = path && hasAccess(path, constants.R_OK) ? orUndefined(() => statSync(path)) : undefined;
  return stats !== undefined && stats.isFile() && stats.size > 0;
}

/** For a file that a program wrote. One that a user wrote is read with `readTextFile`. */
export function readIfPresent(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

export function hasAccess(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}
