import { annotationsOf, bounded, isCaseSensitive, type Section, type WrittenEntry } from '../../../packs/index.ts';
import {
  findText,
  guessTexts,
  Haystack,
  isFoundIn,
  NEWLINE,
  oneOf,
  type PatternNode,
  type RequiredLiterals,
  requiredLiterals,
  widthOf,
} from '../../../pattern/index.ts';
import { BoundedCache } from '../../../system/index.ts';
import { groupsOf, meaningOf, removalOf } from '../entry-groups.ts';
import { packRule, patternOfEntry } from '../linted-pack.ts';
import { classifyInSection } from '../regex-rule.ts';

interface AnalysedEntry {
  readonly tree: PatternNode;
  readonly literals: RequiredLiterals;
  /** Texts that the entry matches. An entry that misses one of them cannot cover it, so most pairs need no proof. */
  readonly samples: readonly string[];
  readonly haystack: Haystack;
  /** For each entry that this one was held against: whether that one covers it. */
  readonly isCoveredBy: WeakMap<AnalysedEntry, boolean>;
}

const KEY_LENGTH = 8;
const analysedEntries = new BoundedCache<AnalysedEntry | undefined>(5000);

export const coveredEntry = packRule('covered-entry', 'warning', function* (pack) {
  for (const { section, entries } of groupsOf(pack)) {
    const meanings = entries.map(meaningOf);
    const pairs = pack.prove(`coverage ${section.name} ${meanings.join('\0')}`, () => findCovered(entries, section));
    for (const [narrow, wide] of pairs ?? []) {
      const [entry, cover] = [entries[narrow], entries[wide]];
      if (!entry || !cover || meanings[narrow] === meanings[wide]) continue;
      yield {
        span: { start: entry.start, end: entry.end },
        message: `Line ${cover.line} already matches every text that this entry does, so it adds nothing. Remove it, or narrow that line.`,
        fixes: [removalOf(entry, pack)],
      };
    }
  }
});

/** Pairs of indexes: an entry, and another that matches every text that it matches. */
function findCovered(entries: readonly WrittenEntry[], section: Section): [number, number][] {
  const all = entries.map((entry) => analyse(entry, section));
  // An entry with an exemption does not fire on every match, so it covers nothing.
  const wideOnes = entries.map((entry, index) => (annotationsOf(entry, 'unless').length > 0 ? undefined : all[index]));
  const candidatesFor = indexByLiteral(wideOnes);
  return all.flatMap((entry, narrow) => {
    if (!entry) return [];
    const wide = candidatesFor(entry.haystack.folded).find((index) => {
      const cover = wideOnes[index];
      if (index === narrow || !cover || !covers(cover, entry)) return false;
      // Of two entries that match the same texts, the first stays.
      return index < narrow || !wideOnes[narrow] || !covers(entry, cover);
    });
    return wide === undefined ? [] : [[narrow, wide] as [number, number]];
  });
}

function covers(wide: AnalysedEntry, narrow: AnalysedEntry): boolean {
  const verdict =
    narrow.isCoveredBy.get(wide) ??
    (narrow.haystack.holds(wide.literals) &&
      narrow.samples.every((sample) => isFoundIn(wide.tree, sample) === true) &&
      findText({ matching: [narrow.tree], avoiding: [wide.tree, oneOf(NEWLINE)] }) === 'none');
  narrow.isCoveredBy.set(wide, verdict);
  return verdict;
}

/** Undefined for an entry that other rules report as broken, which would otherwise cover, or be covered by, all. */
function analyse(entry: WrittenEntry, section: Section): AnalysedEntry | undefined {
  return analysedEntries.get(`${section.boundary} ${String(isCaseSensitive(entry))} ${entry.text}`, () => {
    const pattern = patternOfEntry(entry, structuredClone(entry.text));
    if ('problem' in pattern || widthOf(pattern.tree).min === 0) return undefined;
    const { kind, match } = classifyInSection(pattern, section);
    if (kind !== 'discriminating' || match === undefined) return undefined;
    const tree = bounded(pattern.tree, section.boundary);
    const samples = [match, ...guessTexts(tree, 8).filter((text) => isFoundIn(tree, text) === true)];
    return {
      isCoveredBy: new WeakMap(),
      tree,
      literals: requiredLiterals(pattern.tree),
      samples,
      haystack: new Haystack(match),
    };
  });
}

/** Finds the entries whose most selective literal may be in a text, without trying every pair. */
function indexByLiteral(entries: readonly (AnalysedEntry | undefined)[]): (foldedText: string) => number[] {
  const byKey = new Map<string, number[]>();
  entries.forEach((entry, index) => {
    for (const literal of entry ? (entry.literals[0] ?? ['']) : []) {
      const key = literal.slice(-KEY_LENGTH);
      (byKey.get(key) ?? byKey.set(key, []).get(key))?.push(index);
    }
  });
  const lengths = new Set(Array.from(byKey.keys(), (key) => key.length));
  return (text) => {
    const found = new Set<number>();
    for (const length of lengths) {
      for (let at = 0; at + length <= text.length; at++)
        byKey.get(text.slice(at, at + length))?.forEach((index) => found.add(index));
    }
    return [...found].sort((a, b) => a - b);
  };
}
