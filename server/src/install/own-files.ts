// The files of an install folder that are ours and not the user's: the programs, their manifest and those for git.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { INSTALL_FORMAT, MANIFEST_FILE, manifestFor, PERSONAL_CONFIG_FILE, readManifest } from '../hook/index.ts';
import type { InstallTarget } from '../hosts/index.ts';
import { programFolder, readIfPresent, UserError, VERSION } from '../system/index.ts';
import { changeTo, type PlannedChange } from './plan.ts';

/**
 * How an installed copy compares with the one that is running. It is `missing` if any of its programs is, and `altered`
 * if they claim to be of this release and are not.
 */
export type CopyState = 'missing' | 'altered' | 'outdated' | 'current' | 'newer';

/** What an install copies, the entries last so that none runs without its code. */
export const PROGRAM_FILES = [
  'NOTICES.txt',
  'packs.data',
  'grammars.data',
  'cli.bundled',
  'hook-yaml.bundled',
  'hook-engine.bundled',
  'hook-tools.bundled',
  'cli.cjs',
  'hook-opencode.cjs',
  'hook.cjs',
];

/** The bundles of format 1. */
const FORMER_FILES = ['hook-yaml.cjs', 'hook-engine.cjs', 'hook-tools.cjs'];

const ATTRIBUTES = `# Truthgate's code and data are generated.
*.bundled binary linguist-generated
*.data binary linguist-generated
NOTICES.txt linguist-generated
`;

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
    ...planRemovals(folder, FORMER_FILES),
    ...planAttributesFile(folder, ATTRIBUTES),
    ...planIgnoreFile(folder, shared || scope === 'user' ? PERSONAL_FILES : EVERYTHING),
  ];
}

/** Removes our files, and those named in `others`. A personal config that stays behind stays ignored. */
export function planOwnFilesRemoval(folder: string, others: readonly string[]): PlannedChange[] {
  return [
    ...planRemovals(folder, [...PROGRAM_FILES.toReversed(), ...FORMER_FILES, MANIFEST_FILE, ...others]),
    ...planAttributesFile(folder, undefined),
    ...(existsSync(join(folder, PERSONAL_CONFIG_FILE)) ? [] : planIgnoreFile(folder, undefined)),
  ];
}

function planRemovals(folder: string, names: readonly string[]): PlannedChange[] {
  return names.flatMap((name) => changeTo(join(folder, name), undefined, { generated: true }));
}

function planIgnoreFile(folder: string, text: string | undefined): PlannedChange[] {
  return planUnlessEdited(join(folder, '.gitignore'), text, [PERSONAL_FILES, EVERYTHING]);
}

function planAttributesFile(folder: string, text: string | undefined): PlannedChange[] {
  return planUnlessEdited(join(folder, '.gitattributes'), text, [ATTRIBUTES]);
}

/** A file that holds none of `ourTexts` is the user's, and stays as it is. */
function planUnlessEdited(path: string, text: string | undefined, ourTexts: readonly string[]): PlannedChange[] {
  const ours = ourTexts.find((candidate) => holdsText(path, candidate));
  const isUsers = existsSync(path) && ours === undefined;
  return isUsers || ours === text ? [] : changeTo(path, text, { generated: true });
}

export function copyState(folder: string): CopyState {
  const { format = INSTALL_FORMAT, version = '0' } = readManifest(folder) ?? {};
  if (format > INSTALL_FORMAT || isOlder(VERSION, version)) return 'newer';
  const has = (name: string) => existsSync(join(folder, name));
  if (format < INSTALL_FORMAT || isOlder(version, VERSION)) {
    // An earlier release had fewer programs, and other names for them.
    const hasCode = ['hook-engine', 'hook-tools'].every((name) => has(`${name}.bundled`) || has(`${name}.cjs`));
    return hasCode && has('hook.cjs') && has('packs.data') ? 'outdated' : 'missing';
  }
  if (!PROGRAM_FILES.every(has)) return 'missing';
  return PROGRAM_FILES.every((name) => holdsText(join(folder, name), readProgram(name))) ? 'current' : 'altered';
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
function holdsText(path: string, ours: string): boolean {
  const saved = readIfPresent(path);
  return saved === ours || saved?.replaceAll('\r\n', '\n') === ours.replaceAll('\r\n', '\n');
}
