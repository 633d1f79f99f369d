import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** The folder that a worktree's or submodule's `.git` file names, or a `commondir` file. Undefined without the file. */
export function folderNamedIn(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const written = readFileSync(file, 'utf8').replace(/^gitdir:/, '');
  return resolve(dirname(file), written.trim());
}
