import type { Span } from '../system/index.ts';
import { type CharacterSet, codeOf, type Range, setOfRanges, union } from './characters.ts';
import { inEitherCase } from './letter-case.ts';
import { type Character, type PatternError, type PatternNode, type RegexDialect, type Width, widthOf } from './tree.ts';

// Deep enough for any real pattern, and shallow enough that every walk of the tree may recurse.
const MAX_NESTING = 100;

/** Which letters match in either case. */
export type Cases = 'exact' | 'ascii' | 'unicode';

/** Unwinds a parser. It never leaves parse.ts. */
export class SyntaxProblem extends Error {
  constructor(readonly error: PatternError) {
    super(error.problem);
  }
}

/** A position in a pattern's source, and what the parsers of both dialects do with it. */
export class Scanner {
  position = 0;
  /** By group number; a group that is still open has no width yet. */
  protected readonly groupWidths: (Width | undefined)[] = [undefined];
  private depth = 0;

  constructor(readonly source: string) {}

  atEnd(): boolean {
    return this.position >= this.source.length;
  }

  sees(text: string): boolean {
    return this.source.startsWith(text, this.position);
  }

  skip(text: string): boolean {
    const seen = this.sees(text);
    if (seen) this.position += text.length;
    return seen;
  }

  /** Consumes a match of a sticky regex. */
  take(sticky: RegExp): RegExpExecArray | undefined {
    sticky.lastIndex = this.position;
    const match = sticky.exec(this.source) ?? undefined;
    if (match) this.position = sticky.lastIndex;
    return match;
  }

  /** Consumes one code point; the empty string at the end. */
  next(): string {
    const code = this.source.codePointAt(this.position);
    const character = code === undefined ? '' : String.fromCodePoint(code);
    this.position += character.length;
    return character;
  }

  from(start: number): Span {
    return { start, end: this.position };
  }

  textFrom(start: number): string {
    return this.source.slice(start, this.position);
  }

  fail(problem: string, start: number, end = this.position): never {
    throw new SyntaxProblem({ problem, start, end: Math.min(Math.max(end, start + 1), this.source.length) });
  }

  /** Options separated by bars, each read by `readOption`. */
  alternation(readOption: () => PatternNode): PatternNode {
    const start = this.position;
    if (++this.depth > MAX_NESTING) this.fail(`groups are nested deeper than the limit of ${MAX_NESTING}`, start - 1);
    const first = readOption();
    const options = [first];
    while (this.skip('|')) options.push(readOption());
    this.depth--;
    return options.length === 1 ? first : { kind: 'alternation', options, start, end: this.position };
  }

  /** The options of the group that opens at `start`, and its closing parenthesis. */
  groupBody(start: number, readOption: () => PatternNode): PatternNode {
    const body = this.alternation(readOption);
    return this.skip(')') ? body : this.fail('this ( is never closed; write \\( for a literal one', start, start + 1);
  }

  capture(start: number, readOption: () => PatternNode): PatternNode {
    const index = this.groupWidths.push(undefined) - 1;
    const body = this.groupBody(start, readOption);
    this.groupWidths[index] = widthOf(body);
    return { kind: 'group', index, body, ...this.from(start) };
  }

  /** The members of a bracket expression, and its `]`. Only Python reads the second dash of `a-c-e` as a literal. */
  members(dialect: RegexDialect, cases: Cases, readMember: () => string | CharacterSet): CharacterSet {
    const ranges: Range[] = [];
    const classes: CharacterSet[] = [];
    const startsRange = () => this.sees('-') && !this.sees('-]');
    do {
      const start = this.position;
      const low = readMember();
      const high = startsRange() && this.skip('-') ? readMember() : undefined;
      const last = high ?? low;
      const isChained = dialect === 'ere' && high !== undefined && startsRange();
      if (typeof low !== 'string' && high === undefined) {
        classes.push(low);
      } else if (typeof low !== 'string' || typeof last !== 'string' || codeOf(last) < codeOf(low) || isChained) {
        this.fail(`${this.textFrom(start)} is not a range; put a literal - last in the brackets`, start);
      } else {
        ranges.push([codeOf(low), codeOf(last)]);
      }
    } while (!this.skip(']'));
    return union(setWithCases(ranges, cases), ...classes);
  }

  literal(literal: string, start: number, cases: Cases): Character {
    const code = codeOf(literal);
    const make = () => setWithCases([[code, code]], cases);
    // Sharing a letter's set lets the prover and the translator handle it once.
    const set = code < 0x80 ? (ASCII_SETS[cases][code] ??= make()) : make();
    return { kind: 'character', set, literal, start, end: this.position };
  }
}

const ASCII_SETS: Record<Cases, CharacterSet[]> = { exact: [], ascii: [], unicode: [] };

function setWithCases(ranges: readonly Range[], cases: Cases): CharacterSet {
  return setOfRanges(cases === 'exact' ? ranges : inEitherCase(ranges, cases === 'ascii'));
}
