import { findDestructive, findExemption } from '../../guard/destructive.ts';
import { programOf } from '../../hook/claims/commands.ts';
import { closeoutSectionFires } from '../../hook/claims/examples.ts';
import { conductSectionFires } from '../../hook/conduct/examples.ts';
import { compileEntry, type PackEntry } from '../../packs/entry.ts';
import type { WrittenEntry } from '../../packs/grammar.ts';
import { loadPacks, type Packs } from '../../packs/packs.ts';
import { CLOSEOUT_SECTIONS, type CloseoutSection } from '../../packs/sections/closeout.ts';
import type { ConductSection } from '../../packs/sections/conduct.ts';
import type { Section } from '../../packs/sections/section.ts';
import { readCommandLine } from '../../shell/read.ts';
import { lazy } from '../../system/lazy.ts';

/** Whether one entry fires on a text, decided by the hook's own code. */
export type Trial = (text: string) => boolean;

export const bundledVocabulary = lazy(() => loadPacks({ env: {}, projectFolder: '', bundledOnly: true }));

/** Undefined for an entry that the hook leaves out. */
export function trialOf(written: WrittenEntry, section: Section, others = bundledVocabulary()): Trial | undefined {
  const compiled = compileEntry(written);
  if ('problem' in compiled) return undefined;
  const entry: PackEntry = { ...compiled, file: '', section: section.name, bundled: false };
  const packs = others.only(section, entry);
  return (text) => fires(section, text, packs);
}

function fires(section: Section, text: string, packs: Packs): boolean {
  switch (section.folder) {
    case 'destructive':
      return findDestructive(readCommandLine(text), packs, 1).commands.length > 0;
    case 'allow':
      return findExemption(readCommandLine(text), packs) !== undefined;
    case 'evidence':
      return programOf(text, packs) !== undefined;
    case 'runners':
      return packs.section(section.name).find(text) !== undefined;
    case 'locale':
      return CLOSEOUT_SECTIONS.includes(section)
        ? closeoutSectionFires(section.name as CloseoutSection, text, packs)
        : conductSectionFires(section.name as ConductSection, text, packs);
  }
}
