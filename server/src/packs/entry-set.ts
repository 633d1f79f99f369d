import { type Haystack, SearchTimeout } from '../pattern/index.ts';
import { lineAt, type Span } from '../system/index.ts';
import type { PackEntry } from './entry.ts';
import type { Searcher } from './searcher.ts';
import type { Boundary } from './sections/section.ts';

export interface Hit extends Span {
  readonly entry: PackEntry;
  readonly text: string;
}

const LONGEST_REMEMBERED = 500;
const MOST_REMEMBERED = 2000;

/** Entries that are tried together, each on its own: one that is slow or wrong never affects another. */
export class EntrySet {
  /** A turn asks about the same paths and commands again and again. */
  private readonly knownCandidates = new Map<string, readonly PackEntry[]>();

  constructor(
    readonly entries: readonly PackEntry[],
    private readonly boundary: Boundary,
    private readonly searcher: Searcher,
    private readonly isNarrowed = false,
  ) {}

  /**
   * A hit of the first entry that has one. An entry that runs out of time counts as a miss and as a fault of its
   * pack; `onUndecided` is for a caller that must not take it for a miss.
   */
  find(text: string, onUndecided?: (entry: PackEntry) => void): Hit | undefined {
    for (const entry of this.candidates(text)) {
      // A match that is exempt on its line does not settle the other lines.
      const [hit] = this.hitsOf(entry, text, entry.unless ? Infinity : 1, onUndecided);
      if (hit) return hit;
    }
    return undefined;
  }

  /** The hits of every entry, in the order of the text and the longest first. Hits of different entries may overlap. */
  findAll(text: string): Hit[] {
    return this.candidates(text)
      .flatMap((entry) => this.hitsOf(entry, text, Infinity))
      .sort((a, b) => a.start - b.start || b.end - a.end);
  }

  /** Only the entries that can occur in this text, for a caller that will try many parts of it. */
  within(text: string): EntrySet {
    return new EntrySet(this.candidates(text), this.boundary, this.searcher);
  }

  /** Only the entries whose literals the haystack holds, for a caller that will try all of its text in some form. */
  narrowedTo(haystack: Haystack): EntrySet {
    const entries = this.entries.filter(({ literals }) => haystack.holds(literals));
    return new EntrySet(entries, this.boundary, this.searcher, true);
  }

  /** Only the entries that pass the test. */
  where(test: (entry: PackEntry) => boolean): EntrySet {
    return new EntrySet(this.entries.filter(test), this.boundary, this.searcher);
  }

  private candidates(text: string): readonly PackEntry[] {
    if (this.isNarrowed) return this.entries;
    const known = this.knownCandidates.get(text);
    if (known) return known;
    const haystack = this.searcher.prepare(text).haystack();
    const entries = this.entries.filter((entry) => haystack.holds(entry.literals));
    if (this.knownCandidates.size >= MOST_REMEMBERED) this.knownCandidates.clear();
    if (text.length <= LONGEST_REMEMBERED) this.knownCandidates.set(text, entries);
    return entries;
  }

  private hitsOf(entry: PackEntry, text: string, most: number, onUndecided?: (entry: PackEntry) => void): Hit[] {
    try {
      const spans = this.searcher.matches(entry, this.boundary, text, most);
      return this.withoutExempt(entry, text, spans).map(({ start, end }) => ({
        entry,
        start,
        end,
        text: text.slice(start, end),
      }));
    } catch (error) {
      if (!(error instanceof SearchTimeout)) throw error;
      onUndecided?.(entry);
      return [];
    }
  }

  private withoutExempt(entry: PackEntry, text: string, spans: Span[]): Span[] {
    if (!entry.unless) return spans;
    let line = { end: -1, exempt: false };
    return spans.filter((span) => {
      if (span.start > line.end) {
        const { start, end } = lineAt(text, span.start);
        line = { end, exempt: this.searcher.isExempt(entry, this.boundary, text.slice(start, end)) };
      }
      return !line.exempt;
    });
  }
}
