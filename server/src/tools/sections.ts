import type { Hit, Packs, RunnerSection } from '../packs/index.ts';

const GENERAL_PACK = 'general';

export function findIn(packs: Packs, section: RunnerSection, text: string): Hit | undefined {
  return packs.section(section).find(text);
}

export function findAllIn(packs: Packs, section: RunnerSection, text: string): Hit[] {
  return packs.section(section).findAll(text);
}

/** A pack that lists files of its own is an ecosystem, named as the pack is. Entries of other packs belong to none. */
export function ecosystemOf(packs: Packs, { entry }: Pick<Hit, 'entry'>): string | undefined {
  const name = packName(entry.file);
  if (name === GENERAL_PACK) return undefined;
  const listsFiles = () => packs.section('source_file').entries.some(({ file }) => packName(file) === name);
  return entry.bundled || listsFiles() ? name : undefined;
}

/** `python.txt` and `python.house.txt` are both `python`. */
function packName(file: string): string {
  return /([^/\\.]*)[^/\\]*$/.exec(file)?.[1] ?? file;
}
