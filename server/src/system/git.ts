import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

// Agents keep their worktrees of a project in their own hidden folder inside it.
const WORKTREES_FOLDER = /(?:^|[\\/])\.[^.\\/][^\\/]*[\\/]worktrees$/;
const LEADING_WORKTREES = /^(?:\.[^./][^/]*\/worktrees\/[^/]+\/)+/i;

export function isWorktreesFolder(path: string): boolean {
  return WORKTREES_FOLDER.test(path);
}

/** A path from the project's root, with forward slashes, as the main checkout has it. */
export function withoutWorktree(path: string): string {
  return path.replace(LEADING_WORKTREES, '');
}

/** The folder that a worktree's or submodule's `.git` file names, or a `commondir` file. Undefined without the file. */
export function folderNamedIn(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const written = readFileSync(file, 'utf8').replace(/^gitdir:/, '');
  return resolve(dirname(file), written.trim());
}
