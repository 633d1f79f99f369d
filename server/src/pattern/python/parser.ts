// Python 3.11's `re`, for text patterns.
import * as build from '../build.ts';
import { ANY_CHARACTER, NOT_NEWLINE } from '../characters.ts';
import { Scanner } from '../scanner.ts';
import { type Anchor, type Conditional, type PatternNode, type Repeat, type Width, widthOf } from '../tree.ts';
import { casesUnder, readBrackets, readEscape, wordCharacters } from './characters.ts';

const MAX_REPEAT = 2 ** 32 - 2;
const QUANTIFIER = /(?:([*+?])|\{(?!\})(\d*)(?:(,)(\d*))?\})([?+]?)/y;
const GLOBAL_FLAGS = /\(\?([aimsux]+)\)/y;
const SCOPED_FLAGS = /\?([aimsux]*)(?:-([imsx]+))?:/y;
const MODES: Partial<Record<string, Repeat['mode']>> = { '?': 'lazy', '+': 'possessive' };

export function parsePython(source: string, ignoreCase: boolean): PatternNode {
  return new PythonParser(source).pattern(ignoreCase ? 'i' : '');
}

class PythonParser extends Scanner {
  private readonly groupNumbers = new Map<string, number>();
  private readonly conditionals: Conditional[] = [];
  private firstGroupOfLookbehind = Infinity;

  pattern(initialFlags: string): PatternNode {
    let flags = initialFlags;
    for (;;) {
      this.skipComments(flags);
      const added = this.take(GLOBAL_FLAGS);
      if (!added) break;
      flags += added[1] ?? '';
    }
    this.requireOneAlphabet(flags, 0);
    const tree = this.alternation(() => this.sequence(flags));
    if (!this.atEnd()) this.fail('this ) closes no group; write \\) for a literal one', this.position);
    const unknown = this.conditionals.find(({ index }) => index >= this.groupWidths.length);
    return unknown ? this.fail(`there is no group ${unknown.index}`, unknown.start, unknown.end) : tree;
  }

  private sequence(flags: string): PatternNode {
    const start = this.position;
    const items: PatternNode[] = [];
    this.skipComments(flags);
    while (!this.atEnd() && !this.sees('|') && !this.sees(')')) {
      const quantifier = this.take(QUANTIFIER);
      items.push(quantifier ? this.repeat(items.pop(), quantifier) : this.atom(flags));
      this.skipComments(flags);
    }
    return { kind: 'sequence', items, ...this.from(start) };
  }

  private skipComments(flags: string): void {
    while (this.take(/\(\?#(?:\\[^]|[^\\)])*\)/y) ?? (flags.includes('x') && this.take(/[\t-\r ]+|#[^\n]*/y)));
  }

  private repeat(body: PatternNode | undefined, quantifier: RegExpExecArray): Repeat {
    const [text, symbol, low = '', comma, high = '', suffix = ''] = quantifier;
    const at = quantifier.index;
    if (!body || body.kind === 'anchor') {
      this.fail(`${text} has nothing to repeat; write .* for any text, or \\${text.charAt(0)} for the character`, at);
    }
    if (body.kind === 'repeat') this.fail(`${text} repeats a repeat; put the first one in a group`, at);
    const min = symbol ? Number(symbol === '+') : Number(low);
    const isOpen = symbol ? symbol !== '?' : comma !== undefined && high === '';
    const max = isOpen ? Infinity : symbol ? 1 : Number(comma ? high : low);
    if (min > max) this.fail(`${text} has its larger count first`, at);
    if ((isOpen ? min : max) > MAX_REPEAT) this.fail(`the count in ${text} is too large`, at);
    return { kind: 'repeat', body, min, max, mode: MODES[suffix] ?? 'greedy', ...this.from(body.start) };
  }

  private atom(flags: string): PatternNode {
    const start = this.position;
    const anchor = this.take(/[$^]|\\[ABZb]/y);
    if (anchor) return { kind: 'anchor', ...anchorFor(anchor[0], flags), ...this.from(start) };
    // Three octal digits are a character, and one or two digits a group.
    const reference = this.take(/\\(?![0-7]{3})([1-9]\d?)/y);
    if (reference) return this.backreference(Number(reference[1]), flags, start);
    if (this.skip('(')) return this.parenthesised(flags, start);

    let character;
    if (this.skip('[')) character = readBrackets(this, flags);
    else if (this.skip('.')) character = flags.includes('s') ? ANY_CHARACTER : NOT_NEWLINE;
    else character = this.skip('\\') ? readEscape(this, flags) : this.next();
    if (typeof character !== 'string') return { kind: 'character', set: character, ...this.from(start) };
    return this.literal(character, start, casesUnder(flags));
  }

  private parenthesised(flags: string, start: number): PatternNode {
    if (!this.sees('?')) return this.capture(start, () => this.sequence(flags));
    if (this.skip('?P<')) return this.namedCapture(flags, start);
    if (this.skip('?P=')) return this.backreference(this.numberOf(this.groupName(')', start), start), flags, start);
    if (this.skip('?>')) return { kind: 'group', atomic: true, body: this.body(flags, start), ...this.from(start) };
    if (this.skip('?(')) return this.conditional(flags, start);
    const look = this.take(/\?(<?)([=!])/y);
    if (look) return this.look(flags, start, look[1] === '<', look[2] === '!');
    const [scoped, added = '', removed = ''] = this.take(SCOPED_FLAGS) ?? [];
    if (scoped === undefined) return this.fail(this.unknownGroupProblem(), start);

    this.requireOneAlphabet(added, start);
    if (Array.from(added).some((flag) => removed.includes(flag))) this.fail('a flag is turned both on and off', start);
    const replaced = added.includes('u') ? `${removed}a` : removed;
    const inner = Array.from(flags).filter((flag) => !replaced.includes(flag));
    return { kind: 'group', body: this.body(inner.join('') + added, start), ...this.from(start) };
  }

  private unknownGroupProblem(): string {
    if (this.take(/\?[aimsux]+\)/y)) return 'flags must stand at the very start of the pattern';
    if (this.take(/\?<\w+>/y)) return 'Python names a group as (?P<name>…)';
    if (this.skip('?#')) return 'this comment is never closed';
    return `Python has no group that starts with (${this.take(/\?[^]?/y)?.[0] ?? ''}`;
  }

  private body(flags: string, start: number): PatternNode {
    return this.groupBody(start, () => this.sequence(flags));
  }

  private namedCapture(flags: string, start: number): PatternNode {
    const name = this.groupName('>', start);
    if (this.groupNumbers.has(name)) this.fail(`two groups are named ${name}`, start);
    this.groupNumbers.set(name, this.groupWidths.length);
    return this.capture(start, () => this.sequence(flags));
  }

  private look(flags: string, start: number, behind: boolean, negative: boolean): PatternNode {
    const outer = this.firstGroupOfLookbehind;
    if (behind) this.firstGroupOfLookbehind = Math.min(outer, this.groupWidths.length);
    const body = this.body(flags, start);
    this.firstGroupOfLookbehind = outer;
    const { min, max } = widthOf(body);
    if (behind && min !== max) this.fail('a lookbehind must have a fixed width in Python', start);
    return { kind: 'look', behind, negative, body, ...this.from(start) };
  }

  private conditional(flags: string, start: number): PatternNode {
    const digits = this.take(/(0*[1-9]\d*)\)/y);
    const index = digits ? Number(digits[1]) : this.numberOf(this.groupName(')', start), start);
    if (this.firstGroupOfLookbehind < Infinity) this.widthOfClosedGroup(index, start);
    const body = this.body(flags, start);
    const [ifSet = body, ifUnset = build.EMPTY, third] = body.kind === 'alternation' ? body.options : [];
    if (third) this.fail('a conditional group takes at most two branches', start);
    const node: Conditional = { kind: 'conditional', index, ifSet, ifUnset, ...this.from(start) };
    this.conditionals.push(node);
    return node;
  }

  private backreference(index: number, flags: string, start: number): PatternNode {
    const width = this.widthOfClosedGroup(index, start);
    return { kind: 'backreference', index, width, ignoreCase: flags.includes('i'), ...this.from(start) };
  }

  private widthOfClosedGroup(index: number, start: number): Width {
    if (index >= this.firstGroupOfLookbehind) this.fail('a lookbehind cannot refer to a group of its own', start);
    return this.groupWidths[index] ?? this.fail(`no group ${index} is closed before this reference`, start);
  }

  private groupName(terminator: string, start: number): string {
    const name = this.take(/[\p{XID_Start}_]\p{XID_Continue}*/uy)?.[0];
    return name !== undefined && this.skip(terminator) ? name : this.fail('a group name must be an identifier', start);
  }

  private numberOf(name: string, start: number): number {
    return this.groupNumbers.get(name) ?? this.fail(`no earlier group is named ${name}`, start);
  }

  private requireOneAlphabet(flags: string, start: number): void {
    if (flags.includes('a') && flags.includes('u')) this.fail('the flags a and u exclude each other', start);
  }
}

/** What `^`, `$`, `\A`, `\Z`, `\b` or `\B` tests under these flags. */
function anchorFor(spelling: string, flags: string): Pick<Anchor, 'name' | 'meaning'> {
  const word = wordCharacters(flags.includes('a'));
  if (flags.includes('m') && spelling === '^') return { name: 'line-start', meaning: build.LINE_START };
  if (flags.includes('m') && spelling === '$') return { name: 'line-end', meaning: build.LINE_END };
  switch (spelling) {
    case '$':
      return { name: 'text-end-or-final-newline', meaning: build.TEXT_END_OR_FINAL_NEWLINE };
    case '\\Z':
      return { name: 'text-end', meaning: build.TEXT_END };
    case '\\b':
      return { name: 'word-boundary', meaning: build.wordBoundary(word) };
    case '\\B': {
      // Before Python 3.14, \B does not match in an empty text.
      const notEmpty = build.either(build.after(ANY_CHARACTER), build.before(ANY_CHARACTER));
      return { name: 'not-word-boundary', meaning: build.sequence(build.notWordBoundary(word), notEmpty) };
    }
    default:
      return { name: 'text-start', meaning: build.TEXT_START };
  }
}
