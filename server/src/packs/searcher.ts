import {
  Haystack,
  inLatinLetters,
  type PatternNode,
  reachFor,
  searchRepeatedly,
  SearchTimeout,
  searchTranslated,
} from '../pattern/index.ts';
import { lazy, LIMITS, type Span } from '../system/index.ts';
import { bounded } from './boundary.ts';
import { translationsOf } from './bundled.ts';
import { type PackEntry, patternOf } from './entry.ts';
import type { Boundary } from './sections/section.ts';

// Many slow searches, each within its own limit, must not add up to Claude Code's limit for the whole hook.
const SLOW_SEARCH_MS = 5;
const SLOW_MS_PER_ENTRY = 500;
const SLOW_MS_IN_ALL = 2000;
// Bundled entries are tested not to blow up. One stall of a busy machine must not make a harmless command suspect.
const BUNDLED_GRACE_MS = 1000;

/** An entry's own regex, or an `unless` of it, in the forms that were needed so far. */
interface Regex {
  readonly source: string;
  readonly boundary: Boundary;
  readonly translated: string | undefined;
  compiled?: RegExp;
  tree?: PatternNode;
}

const SHORT_LINE = 2000;
const SHORT_TEXT = 64_000;

/** Runs entries under the hook's time limits, and compiles each only when it is first needed. */
export class Searcher {
  private readonly regexes = new Map<PackEntry, [Regex, ...Regex[]]>();
  private readonly slowMs = new Map<PackEntry, number>();
  private slowMsInAll = 0;
  private graceMs = BUNDLED_GRACE_MS;
  private lastText = new SearchText('');

  constructor(private readonly onTimeout: (entry: PackEntry, reason: string) => void) {}

  /** One text is usually tried on several entries and sections in a row. */
  prepare(text: string): SearchText {
    return text === this.lastText.text ? this.lastText : (this.lastText = new SearchText(text));
  }

  /** Throws SearchTimeout. */
  matches(entry: PackEntry, boundary: Boundary, text: string, most: number): Span[] {
    return this.run(entry, this.regexesOf(entry, boundary)[0], this.prepare(text), most);
  }

  /** Throws SearchTimeout. */
  isExempt(entry: PackEntry, boundary: Boundary, line: string): boolean {
    const [, ...exemptions] = this.regexesOf(entry, boundary);
    const text = new SearchText(line);
    return exemptions.some((regex) => this.run(entry, regex, text, 1).length > 0);
  }

  private regexesOf(entry: PackEntry, boundary: Boundary): [Regex, ...Regex[]] {
    const known = this.regexes.get(entry);
    if (known) return known;
    const { pattern, unless = [] } = entry;
    const translated = translationsOf(entry) ?? [];
    const regexes: [Regex, ...Regex[]] = [
      { source: pattern, boundary, translated: translated[0] },
      ...unless.map((source, index): Regex => ({ source, boundary: 'anywhere', translated: translated[index + 1] })),
    ];
    this.regexes.set(entry, regexes);
    return regexes;
  }

  private run(entry: PackEntry, regex: Regex, text: SearchText, most: number): Span[] {
    try {
      if (!entry.bundled) return this.metered(entry, regex, text, most);
      return search(entry, regex, text, most, LIMITS.hookSearchMs + this.graceMs);
    } catch (error) {
      if (!(error instanceof SearchTimeout)) throw error;
      if (entry.bundled) this.graceMs = 0;
      this.onTimeout(entry, error.message);
      throw error;
    }
  }

  private metered(entry: PackEntry, regex: Regex, text: SearchText, most: number): Span[] {
    const slowMs = this.slowMs.get(entry) ?? 0;
    if (slowMs > SLOW_MS_PER_ENTRY)
      throw new SearchTimeout(`its searches took more than ${SLOW_MS_PER_ENTRY} ms in all`);
    const started = Date.now();
    try {
      return search(entry, regex, text, most, this.slowMsInAll < SLOW_MS_IN_ALL ? LIMITS.hookSearchMs : SLOW_SEARCH_MS);
    } finally {
      const spent = Date.now() - started;
      if (spent >= SLOW_SEARCH_MS) {
        this.slowMs.set(entry, slowMs + spent);
        this.slowMsInAll += spent;
      }
    }
  }
}

function search(entry: PackEntry, regex: Regex, text: SearchText, most: number, timeLimitMs: number): Span[] {
  const latin = regex.translated && (entry.caseSensitive ? text.latin() : text.lowerLatin());
  if (regex.translated && latin !== undefined) {
    regex.compiled ??= new RegExp(regex.translated, 'gu');
    // A time limit starts a thread, which costs more than such a search.
    return searchTranslated(regex.compiled, latin, most, text.isShort() ? undefined : timeLimitMs);
  }
  regex.tree ??= bounded(patternOf(regex.source, entry).tree, regex.boundary, entry);
  return searchRepeatedly(regex.tree, text.text, { timeLimitMs, most, reach: text.reach() });
}

/** A text in each form that a search may ask for, worked out once however many entries are tried. */
export class SearchText {
  readonly haystack = lazy(() => new Haystack(this.text));
  readonly reach = lazy(() => reachFor(this.text));
  readonly latin = lazy(() => inLatinLetters(this.text));
  readonly lowerLatin = lazy(() => this.latin()?.toLowerCase());
  /** An entry sees one line at a time, so only a long line can keep a sound one busy. */
  readonly isShort = lazy(
    () =>
      this.text.length <= SHORT_LINE ||
      (this.text.length <= SHORT_TEXT && this.text.split('\n').every(({ length }) => length <= SHORT_LINE)),
  );

  constructor(readonly text: string) {}
}
