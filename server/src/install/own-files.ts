// The files of an install folder that are ours and not the user's: the programs, their manifest and the .gitignore.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { INSTALL_FORMAT, MANIFEST_FILE, manifestFor, PERSONAL_CONFIG_FILE, readManifest } from '../hook/index.ts';
import type { InstallTarget } from '../hosts/index.ts';
import { programFolder, readIfPresent, UserError, VERSION } from '../system/index.ts';
import { changeTo, type PlannedChange } from './plan.ts';

/** How an installed copy compares with the one that is running. It is `missing` if any of its programs is. */
export type CopyState = 'missing' | 'outdated' | 'current' | 'newer';

/** What an install copies, the entry last so that it never runs without its engine. */
export const PROGRAM_FILES = [
  'NOTICES.txt',
  'packs.data',
  'grammars.data',
  'cli.cjs',
  'hook-yaml.cjs',
  'hook-opencode.cjs',
  'hook-engine.cjs',
  'hook-tools.cjs',
  'hook.cjs',
];

const PERSONAL_FILES = '*.local.json\n';
const EVERYTHING = '# Truthgate is installed at local scope, for one user.\n*\n';

/** The .gitignore keeps personal files out of git: all of the folder, unless the install is `shared` with the team. */
export function planOwnFiles(
  { scope, folder }: Pick<InstallTarget, 'scope' | 'folder'>,
  { shared }: { shared: boolean },
): PlannedChange[] {
  const manifest = manifestFor(scope === 'user' ? 'user' : 'project');
  const files = [
    { name: MANIFEST_FILE, text: `${JSON.stringify(manifest, null, 2)}\n` },
    ...PROGRAM_FILES.map((name) => ({ name, text: readProgram(name) })),
  ];
  return [
    ...files
      .filter(({ name, text }) => !holdsText(join(folder, name), text))
      .flatMap(({ name, text }) => changeTo(join(folder, name), text, { generated: true })),
    ...planIgnoreFile(folder, shared || scope === 'user' ? PERSONAL_FILES : EVERYTHING),
  ];
}

/** Removes our files, and those named in `others`. A personal config that stays behind stays ignored. */
export function planOwnFilesRemoval(folder: string, others: readonly string[]): PlannedChange[] {
  return [
    ...planRemovals(folder, [...PROGRAM_FILES.toReversed(), MANIFEST_FILE, ...others]),
    ...(existsSync(join(folder, PERSONAL_CONFIG_FILE)) ? [] : planIgnoreFile(folder, undefined)),
  ];
}

function planRemovals(folder: string, names: readonly string[]): PlannedChange[] {
  return names.flatMap((name) => changeTo(join(folder, name), undefined, { generated: true }));
}

function planIgnoreFile(folder: string, text: string | undefined): PlannedChange[] {
  const path = join(folder, '.gitignore');
  const ours = [PERSONAL_FILES, EVERYTHING].find((candidate) => holdsText(path, candidate));
  const isUsers = existsSync(path) && ours === undefined;
  return isUsers || ours === text ? [] : changeTo(path, text, { generated: true });
}

export function copyState(folder: string): CopyState {
  const { format = INSTALL_FORMAT, version = '0' } = readManifest(folder) ?? {};
  if (format > INSTALL_FORMAT || isOlder(VERSION, version)) return 'newer';
  // An earlier release had fewer programs.
  const needed = isOlder(version, VERSION)
    ? ['hook.cjs', 'hook-engine.cjs', 'hook-tools.cjs', 'packs.data']
    : PROGRAM_FILES;
  if (!needed.every((name) => existsSync(join(folder, name)))) return 'missing';
  const isSame = (name: string) => holdsText(join(folder, name), readProgram(name));
  return version === VERSION && PROGRAM_FILES.every(isSame) ? 'current' : 'outdated';
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

function readProgram(name: string): string {
  const path = join(programFolder(), name);
  const text = readIfPresent(path);
  if (text === undefined) throw new UserError(`${path} is missing. Install Truthgate again.`);
  return text;
}

/** Git may have changed the line breaks on checkout. */
export function holdsText(path: string, ours: string): boolean {
  const saved = readIfPresent(path);
  return saved === ours || saved?.replaceAll('\r\n', '\n') === ours.replaceAll('\r\n', '\n');
}
