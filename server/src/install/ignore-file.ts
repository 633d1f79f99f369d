import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PERSONAL_CONFIG_FILE } from '../hook/index.ts';
import { changeTo, type PlannedChange } from './plan.ts';
import { isSameProgram, readIfPresent } from './programs.ts';
import type { InstallTarget } from './target.ts';

const PERSONAL_FILES = '*.local.json\n';
const EVERYTHING = '# Truthgate is installed at local scope, for one user.\n*\n';

/** Keeps personal files out of git: all of the folder, unless the install is `shared` with the team. */
export function planIgnoreFile(target: InstallTarget, { shared }: { shared: boolean }): PlannedChange[] {
  return changeIfOurs(target, shared || target.scope === 'user' ? PERSONAL_FILES : EVERYTHING);
}

/** A personal config that stays behind stays ignored. */
export function planIgnoreFileRemoval(target: InstallTarget): PlannedChange[] {
  return existsSync(join(target.folder, PERSONAL_CONFIG_FILE)) ? [] : changeIfOurs(target, undefined);
}

function changeIfOurs({ folder }: InstallTarget, text: string | undefined): PlannedChange[] {
  const path = join(folder, '.gitignore');
  const saved = readIfPresent(path);
  const ours = [PERSONAL_FILES, EVERYTHING].find((candidate) => isSameProgram(saved, candidate));
  const isUsers = saved !== undefined && ours === undefined;
  return isUsers || ours === text ? [] : changeTo(path, text, { generated: true });
}
