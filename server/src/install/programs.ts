import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliCommand, INSTALL_FORMAT, readManifest } from '../hook/index.ts';
import type { Scope, UserProject } from '../hosts/index.ts';
import { UserError, VERSION } from '../system/index.ts';

/** A project, and the programs to install in it. */
export interface InstallContext extends UserProject {
  /** Holds the programs to install: `dist/` in a checkout, a package or the extension, or an installed copy. */
  readonly programFolder: string;
}

/** How an installed copy compares with the one that is running. It is `missing` if any of its programs is. */
export type CopyState = 'missing' | 'outdated' | 'current' | 'newer';

/** What an install copies, the entry last so that it never runs without its engine. */
export const PROGRAM_FILES = ['NOTICES.txt', 'packs.data', 'cli.cjs', 'hook-engine.cjs', 'hook.cjs'];

/** Versions up to 1.1.0 also copied these. An upgrade and an uninstall delete them. */
export const RETIRED_FILES = ['hook-tools.cjs'];

export function copyState(folder: string, programFolder: string): CopyState {
  const { format = INSTALL_FORMAT, version = '0' } = readManifest(folder) ?? {};
  if (format > INSTALL_FORMAT || isOlder(VERSION, version)) return 'newer';
  if (!PROGRAM_FILES.every((name) => existsSync(join(folder, name)))) return 'missing';
  const isSame = (name: string) => isSameProgram(readIfPresent(join(folder, name)), readProgram(programFolder, name));
  return version === VERSION && PROGRAM_FILES.every(isSame) ? 'current' : 'outdated';
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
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

export function hooksCommand(site: InstallContext, action: 'install' | 'uninstall', scope: Scope): string {
  return `${cliCommand(site.programFolder)} hooks ${action} --scope ${scope}`;
}
