import { isScoped } from '../../guard/index.ts';
import { annotationsOf, isCaseSensitive, isFlat, type Section, type WrittenEntry } from '../../packs/index.ts';
import { type Fix, wholeLines } from '../../system/index.ts';
import { type LintedPack, sectionOfEntry } from './linted-pack.ts';

interface EntryGroup {
  readonly section: Section;
  readonly entries: WrittenEntry[];
}

/** Entries that always load together and see the same lines, so that one can make another needless. */
export function groupsOf(pack: LintedPack): EntryGroup[] {
  const groups = new Map<string | undefined, EntryGroup>();
  for (const entry of pack.syntax.entries) {
    const section = sectionOfEntry(pack, entry);
    if (!section) continue;
    const kind = pack.folder === 'allow' && isScoped({ pattern: entry.text }) ? 'scoped' : undefined;
    const name = isFlat(pack.folder) ? kind : entry.header?.text;
    const group = groups.get(name) ?? { section, entries: [] };
    group.entries.push(entry);
    groups.set(name, group);
  }
  return [...groups.values()];
}

/** Its annotations go too, or they would pass to the next entry. */
export function removalOf(entry: WrittenEntry, { source }: LintedPack): Fix {
  const edits = [...entry.annotations, entry].map((piece) => ({ span: wholeLines(source.text, piece), text: '' }));
  return { title: 'Remove this entry', edits };
}

/** Equal for entries that differ only in a case that is ignored. That of an escape, as in `\S`, never is. */
export function meaningOf(entry: WrittenEntry): string {
  const sources = [entry, ...annotationsOf(entry, 'unless')].map(({ text }) => text).join('\n');
  return isCaseSensitive(entry) ? `\n${sources}` : sources.includes('\\') ? sources : sources.toLowerCase();
}
