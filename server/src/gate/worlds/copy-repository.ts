import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderNamedIn, kindOfPath, realPathOf } from '../../system/index.ts';
import type { Copier } from './copy.ts';

const TIES_TO_REAL_FILES = ['worktrees', 'modules', 'commondir', 'gitdir', 'index.lock'];

/** A worktree's or submodule's `.git` is a file that points to the real repository. The copy gets a whole one. */
export async function copyRepository(from: string, copier: Copier, signal?: AbortSignal): Promise<void> {
  const own = kindOfPath(from) === 'folder' ? realPathOf(from) : pointedTo(from);
  if (own === undefined) return;
  const to = copier.placeOf(from);
  for (const folder of [own, pointedTo(join(own, 'commondir'))].filter((path) => path !== undefined)) {
    const isLeftOut = (path: string) => TIES_TO_REAL_FILES.some((name) => path === join(folder, name));
    await copier.copyTree(folder, signal, { to, isLeftOut });
  }
  for (const config of [join(to, 'config'), join(to, 'config.worktree')].filter((path) => existsSync(path))) {
    const text = readFileSync(config, 'utf8').replace(/^[ \t]*(worktree|bare|fsmonitor)[ \t]*=.*$/gim, '');
    rmSync(config);
    writeFileSync(config, text);
  }
}

function pointedTo(file: string): string | undefined {
  const folder = folderNamedIn(file);
  return folder && realPathOf(folder);
}
