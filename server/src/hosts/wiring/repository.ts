import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { folderNamedIn, kindOfPath } from '../../system/index.ts';

// Git itself is not asked: it may be absent, and a repository's config can make it run programs.

/** The top of the checkout or worktree that a folder is in. */
export function checkoutAt(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === dirname(folder) ? undefined : checkoutAt(dirname(folder));
}

/** The same, but from a worktree it leads to the main checkout. */
export function repositoryAt(folder: string): string | undefined {
  const checkout = checkoutAt(folder);
  if (checkout === undefined || kindOfPath(join(checkout, '.git')) === 'folder') return checkout;
  // In a worktree and in a submodule, `.git` names a folder. Only a worktree's has a `commondir`.
  const own = folderNamedIn(join(checkout, '.git'));
  const common = own && folderNamedIn(join(own, 'commondir'));
  if (!common) return checkout;
  return basename(common) === '.git' ? dirname(common) : common;
}
