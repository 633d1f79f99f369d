import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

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
