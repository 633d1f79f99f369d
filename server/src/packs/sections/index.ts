import { CLOSEOUT_SECTIONS } from './closeout.ts';
import { CONDUCT_SECTIONS } from './conduct.ts';
import { RUNNER_SECTIONS } from './runners.ts';
import { isFlat, type PackFolder, type Section } from './section.ts';

/** The sections of `evidence/binaries.txt` that load unless a variable names others. */
export const EVIDENCE_CATEGORIES = [
  'app-dev',
  'containers',
  'k8s',
  'devops',
  'cloud',
  'database',
  'shell-tools',
  'system',
  'archive',
  'http',
];

export const NAMED_SECTIONS: readonly Section[] = [...CLOSEOUT_SECTIONS, ...CONDUCT_SECTIONS, ...RUNNER_SECTIONS];

export const BINARIES: Section = {
  name: 'binaries',
  folder: 'evidence',
  rule: 'no-vibes',
  boundary: 'command-start',
  summary: 'Programs that count as evidence when a message says that one ran. An entry is tried on the cited command.',
};

export const DESTRUCTIVE: Section = {
  name: 'destructive',
  folder: 'destructive',
  rule: 'destructive-commands',
  boundary: 'anywhere',
  restricts: true,
  summary:
    'Commands that need approval. An entry is tried on each command that would run, unwrapped, unquoted and with ' +
    'its data blanked, and then on each pipeline.',
};

export const ALLOW: Section = {
  name: 'allow',
  folder: 'allow',
  rule: 'destructive-commands',
  boundary: 'anywhere',
  summary: 'Commands that need no approval after all. An entry exempts the one command that it matches, never a line.',
};

/** How entries under this header of a pack in this folder are read; undefined if no rule reads them. */
export function sectionOf(folder: PackFolder, header: string | undefined): Section | undefined {
  if (isFlat(folder)) return folder === 'allow' ? ALLOW : DESTRUCTIVE;
  if (folder === 'evidence') return header === undefined ? undefined : BINARIES;
  return NAMED_SECTIONS.find((section) => section.folder === folder && section.name === header);
}

export function sectionNamesOf(folder: PackFolder): readonly string[] {
  if (folder === 'evidence') return EVIDENCE_CATEGORIES;
  return NAMED_SECTIONS.filter((section) => section.folder === folder).map(({ name }) => name);
}
