import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Environment, folderNamedIn, isSamePlace, profileFolder, realPlace } from '../../../system/index.ts';

/**
 * The folder whose `settings.local.json` Claude Code reads from anywhere in a git repository and its worktrees. There
 * is none on Windows, or if the repository is bare, is the home folder or belongs to another user.
 */
export function localSettingsRoot(start: string, env: Environment): string | undefined {
  const root = process.platform === 'win32' ? undefined : repositoryAt(realPlace(start));
  if (root === undefined || !statsOf(root, '.git') || isSamePlace(root, profileFolder(env))) return undefined;
  const owners = ['.', '.git', '.claude'].flatMap((name) => statsOf(root, name)?.uid ?? []);
  return owners.every((owner) => owner === process.getuid?.()) ? root : undefined;
}

// Git itself is not asked: it may be absent, and a repository's config can make it run programs.
function repositoryAt(folder: string): string | undefined {
  const git = statsOf(folder, '.git');
  if (git) return (git.isFile() && mainCheckoutOf(folder)) || folder;
  return folder === dirname(folder) ? undefined : repositoryAt(dirname(folder));
}

/** In a worktree and in a submodule, `.git` names a folder. Only a worktree's has a `commondir`. */
function mainCheckoutOf(checkout: string): string | undefined {
  const own = folderNamedIn(join(checkout, '.git'));
  const common = own && folderNamedIn(join(own, 'commondir'));
  if (common === undefined) return undefined;
  return basename(common) === '.git' ? dirname(common) : common;
}

function statsOf(folder: string, name: string) {
  return existsSync(join(folder, name)) ? statSync(join(folder, name)) : undefined;
}
