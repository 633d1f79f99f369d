// POSIX extended regular expressions as GNU `grep -E` reads them.
import * as build from '../build.ts';
import { type CharacterSet, complement, NOT_NEWLINE } from '../characters.ts';
import { Scanner } from '../scanner.ts';
import type { Anchor, PatternNode, Width } from '../tree.ts';
import { readBrackets, SPACE, withinLine, WORD } from './brackets.ts';

const MAX_REPEAT = 32767;
const MAX_STACKED_REPEATS = 5;
const SYMBOL_COUNTS: Partial<Record<string, Width>> = {
  '*': { min: 0, max: Infinity },
  '+': { min: 1, max: Infinity },
  '?': { min: 0, max: 1 },
};

const ANCHORS: Partial<Record<string, Pick<Anchor, 'name' | 'meaning'>>> = {
  '^': { name: 'line-start', meaning: build.LINE_START },
  $: { name: 'line-end', meaning: build.LINE_END },
  '\\`': { name: 'line-start', meaning: build.LINE_START },
  "\\'": { name: 'line-end', meaning: build.LINE_END },
  '\\<': { name: 'word-start', meaning: build.wordStart(WORD) },
  '\\>': { name: 'word-end', meaning: build.wordEnd(WORD) },
  '\\b': { name: 'word-boundary', meaning: build.wordBoundary(WORD) },
  '\\B': { name: 'not-word-boundary', meaning: build.notWordBoundary(WORD) },
};

const SETS: Partial<Record<string, CharacterSet>> = {
  '.': NOT_NEWLINE,
  '\\w': WORD,
  '\\W': withinLine(complement(WORD)),
  '\\s': withinLine(SPACE),
  '\\S': complement(SPACE),
};

export function parseEre(source: string, ignoreCase: boolean): PatternNode {
  return new EreParser(source, ignoreCase).pattern();
}

class EreParser extends Scanner {
  constructor(
    source: string,
    private readonly ignoreCase: boolean,
  ) {
    super(source);
  }

  pattern(): PatternNode {
    return this.alternation(() => this.sequence(false));
  }

  private sequence(inGroup: boolean): PatternNode {
    const start = this.position;
    const items: PatternNode[] = [];
    // grep only warns of a quantifier with nothing before it, which is why (?:x) matches ":x".
    while (this.counts());
    while (!this.atEnd() && !this.sees('|') && !(inGroup && this.sees(')'))) items.push(this.repeated(this.atom()));
    return { kind: 'sequence', items, ...this.from(start) };
  }

  private repeated(atom: PatternNode): PatternNode {
    let node = atom;
    for (let stacked = 1, counts = this.counts(); counts; stacked++, counts = this.counts()) {
      if (stacked > MAX_STACKED_REPEATS) this.fail('too many quantifiers follow one another', atom.end);
      node = { kind: 'repeat', body: node, ...counts, mode: 'greedy', ...this.from(atom.start) };
    }
    return node;
  }

  private counts(): Width | undefined {
    const start = this.position;
    const symbolCounts = SYMBOL_COUNTS[this.source.charAt(start)];
    if (symbolCounts) this.position++;
    if (symbolCounts || !this.sees('{')) return symbolCounts;

    if (this.take(/\{\}|\{\d*,\d*,/y)) this.fail('these braces hold no count; write \\{ for a literal brace', start);
    const [text, low = '', high = low] = this.take(/\{(\d*)(?:,(\d*))?\}/y) ?? [];
    if (text === undefined) return undefined;
    const counts = { min: Number(low), max: high === '' ? Infinity : Number(high) };
    if (counts.min > counts.max) this.fail(`${text} has its larger count first`, start);
    if (Math.max(counts.min, Number(high)) > MAX_REPEAT) this.fail(`the count in ${text} is too large`, start);
    return counts;
  }

  private atom(): PatternNode {
    const start = this.position;
    const first = this.next();
    if (first === '(') return this.capture(start, () => this.sequence(true));
    if (first === '[') return { kind: 'character', set: readBrackets(this, this.ignoreCase), ...this.from(start) };
    if (first === '\\' && this.atEnd()) this.fail('it ends in a lone backslash; write \\\\ for a literal one', start);

    const character = first === '\\' ? this.next() : first;
    const spelling = this.textFrom(start);
    const anchor = ANCHORS[spelling];
    if (anchor) return { kind: 'anchor', ...anchor, ...this.from(start) };
    const set = SETS[spelling];
    if (set) return { kind: 'character', set, ...this.from(start) };
    if (first === '\\' && '123456789'.includes(character)) return this.backreference(Number(character), start);
    return this.literal(character, start, this.ignoreCase ? 'unicode' : 'exact');
  }

  private backreference(index: number, start: number): PatternNode {
    const width = this.groupWidths[index] ?? this.fail(`no group ${index} is closed before this reference`, start);
    return { kind: 'backreference', index, width, ignoreCase: this.ignoreCase, ...this.from(start) };
  }
}
