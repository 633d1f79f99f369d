import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest } from '../hook/installation.ts';
import { UserError } from '../system/errors.ts';
import { VERSION } from '../system/version.ts';

/** What an install copies, the entry last so that it never runs without its engine. The packs are inside them. */
export const PROGRAM_FILES = ['NOTICES.txt', 'cli.cjs', 'hook-engine.cjs', 'hook.cjs'];

/** How an installed copy compares with the one that is running. */
export type CopyState = 'missing' | 'outdated' | 'current' | 'newer';

export function copyState(folder: string, programFolder: string): CopyState {
  if (!PROGRAM_FILES.some((name) => existsSync(join(folder, name)))) return 'missing';
  const version = readManifest(folder)?.version;
  if (version !== undefined && version.localeCompare(VERSION, 'en', { numeric: true }) > 0) return 'newer';
  const isSame = (name: string) => isSameProgram(readIfPresent(join(folder, name)), readProgram(programFolder, name));
  return version === VERSION && PROGRAM_FILES.every(isSame) ? 'current' : 'outdated';
}

export function readProgram(programFolder: string, name: string): string {
  const text = readIfPresent(join(programFolder, name));
  if (text === undefined) throw new UserError(`${join(programFolder, name)} is missing. Install Truthgate again.`);
  return text;
}

/** Git may have changed the line breaks on checkout. */
export function isSameProgram(installed: string | undefined, ours: string): boolean {
  return installed === ours || installed?.replaceAll('\r\n', '\n') === ours.replaceAll('\r\n', '\n');
}

export function readIfPresent(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}
