import { lazy } from '../../system/index.ts';
import { closeoutSections } from './closeout.ts';
import { conductSections } from './conduct.ts';
import { runnerSections } from './runners.ts';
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

export const LANGUAGE_WORD: Section = {
  name: 'language_word',
  folder: 'locale',
  rule: 'no-vibes',
  boundary: 'letters',
  summary: 'Common words that show which language a text is in: "está", "nicht". Leave out any that English has too.',
};

/** Built on first use: the hook starts for every tool call, which needs none of them. */
export const namedSections = lazy((): readonly Section[] => [
  LANGUAGE_WORD,
  ...closeoutSections(),
  ...conductSections(),
  ...runnerSections(),
]);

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
  return namedSections().find((section) => section.folder === folder && section.name === header);
}

export function sectionNamesOf(folder: PackFolder): readonly string[] {
  if (folder === 'evidence') return EVIDENCE_CATEGORIES;
  return namedSections()
    .filter((section) => section.folder === folder)
    .map(({ name }) => name);
}
