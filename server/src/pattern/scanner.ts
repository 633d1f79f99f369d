import { codeOf, setOfRanges } from './characters.ts';
import { inEitherCase } from './letter-case.ts';
import type { Character, PatternNode, PatternError } from './tree.ts';

// Deep enough for any real pattern, and shallow enough that every walk of the tree may recurse.
const MAX_NESTING = 100;

/** Unwinds a parser. It never leaves parse.ts. */
export class SyntaxProblem extends Error {
  constructor(readonly error: PatternError) {
    super(error.problem);
  }
}

/** A position in a pattern's source, and what the parsers of both dialects do with it. */
export class Scanner {
  position = 0;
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

  from(start: number): { start: number; end: number } {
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

  literal(literal: string, start: number, cases: 'exact' | 'ascii' | 'unicode'): Character {
    const code = codeOf(literal);
    const make = () =>
      setOfRanges(cases === 'exact' ? [[code, code]] : inEitherCase([[code, code]], cases === 'ascii'));
    // Sharing a letter's set lets the prover and the translator handle it once.
    const set = code < 0x80 ? (ASCII_SETS[cases][code] ??= make()) : make();
    return { kind: 'character', set, literal, start, end: this.position };
  }
}

const ASCII_SETS: Record<'exact' | 'ascii' | 'unicode', Character['set'][]> = { exact: [], ascii: [], unicode: [] };
