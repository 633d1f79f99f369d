import { type CompiledEntry, compileEntry } from './entry.ts';
import { parsePack, type WrittenEntry } from './grammar.ts';
import { isFlat, type PackFolder } from './sections/section.ts';

/** The one section of a flat pack. */
export const NO_SECTION = '';

/** A pack's entries by section. Those above the first header of a sectioned pack belong to none. */
export function entriesBySection(text: string, folder: PackFolder): Map<string, WrittenEntry[]> {
  const sections = new Map<string, WrittenEntry[]>();
  for (const entry of parsePack(text).entries) {
    const section = isFlat(folder) ? NO_SECTION : entry.header?.text;
    if (section !== undefined) (sections.get(section) ?? sections.set(section, []).get(section))?.push(entry);
  }
  return sections;
}

/** A bad entry loses that entry only. */
export function compileEntries(
  written: readonly WrittenEntry[],
  onFault: (line: number, problem: string) => void,
): CompiledEntry[] {
  return written.flatMap((entry) => {
    const compiled = compileEntry(entry);
    if (!('problem' in compiled)) return [compiled];
    onFault(entry.line, compiled.problem);
    return [];
  });
}
