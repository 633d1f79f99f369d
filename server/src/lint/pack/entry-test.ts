import { findDestructive, findExemption } from '../../guard/index.ts';
import { closeoutSectionFires, conductSectionFires } from '../../hook/index.ts';
import {
  closeoutSections,
  type CloseoutSection,
  compileEntry,
  type ConductSection,
  loadPacks,
  type PackEntry,
  type Packs,
  type Section,
  type WrittenEntry,
} from '../../packs/index.ts';
import { readCommandLine } from '../../shell/index.ts';
import { lazy } from '../../system/index.ts';
import { findListedProgram } from '../../tools/index.ts';

/** Whether one entry fires on a text, decided by the hook's own code. */
type EntryTest = (text: string) => boolean;

// Examples give the same result on every machine.
const AT_PROJECT_ROOT = { cwd: '/project', projectFolder: '/project', env: { HOME: '/home/user' } };

export const bundledVocabulary = lazy(() => loadPacks({ env: {}, projectFolder: '', roots: [] }));

/** Undefined for an entry that the hook leaves out. */
export function entryTestOf(
  written: WrittenEntry,
  section: Section,
  others = bundledVocabulary(),
): EntryTest | undefined {
  const packs = packsWithOnly(written, section, { others });
  return packs && ((text) => fires(section, text, packs));
}

/** Packs in which the entry is alone in its section. Undefined for an entry that the hook leaves out. */
export function packsWithOnly(
  written: WrittenEntry,
  section: Section,
  { others = bundledVocabulary(), file = '' },
): Packs | undefined {
  const compiled = compileEntry(written);
  if ('problem' in compiled) return undefined;
  const entry: PackEntry = { ...compiled, file, section: section.name, bundled: false };
  return others.only(section, entry);
}

function fires(section: Section, text: string, packs: Packs): boolean {
  switch (section.folder) {
    case 'destructive':
      return findDestructive(readCommandLine(text), packs, { most: 1 }).commands.length > 0;
    case 'allow':
      return findExemption(readCommandLine(text), packs, AT_PROJECT_ROOT) !== undefined;
    case 'evidence':
      return findListedProgram(text, packs) !== undefined;
    case 'runners':
      return packs.section(section.name).find(text) !== undefined;
    case 'locale':
      return closeoutSections().includes(section)
        ? closeoutSectionFires(section.name as CloseoutSection, text, packs)
        : conductSectionFires(section.name as ConductSection, text, packs);
  }
}
