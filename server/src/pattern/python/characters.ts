import { type CharacterSet, complement, setOf, unicodeSet } from '../characters.ts';
import type { Cases, Scanner } from '../scanner.ts';

const CONTROLS: Partial<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const HEX_ESCAPES: Partial<Record<string, RegExp>> = { x: /[\da-f]{2}/iy, u: /[\da-f]{4}/iy, U: /[\da-f]{8}/iy };

// What people bring from other dialects, and how Python spells it.
const ADVICE: Partial<Record<string, string>> = {
  h: 'write [ \\t]',
  k: 'write (?P=name)',
  p: 'it has no Unicode properties; [^\\W\\d_] is any letter',
  P: 'it has no Unicode properties; [\\W\\d_] is any character but a letter',
  Q: 'put a backslash before each special character',
  R: 'write \\n',
  z: 'write \\Z, which every version of Python takes',
};

export const WHITESPACE = setOf('\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000');

const UNICODE = { d: unicodeSet('0-9', '\\p{Nd}'), s: WHITESPACE, w: unicodeSet('0-9A-Z_a-z', '\\p{L}\\p{N}_') };
const ASCII = { d: setOf('0-9'), s: setOf('\t-\r '), w: setOf('0-9A-Z_a-z') };

/** Reads a bracket expression, from just after its `[`. */
export function readBrackets(scanner: Scanner, flags: string): CharacterSet {
  const start = scanner.position - 1;
  const negated = scanner.skip('^');
  const members = scanner.members('python', casesUnder(flags), () => {
    if (scanner.atEnd()) scanner.fail('this [ is never closed; write \\[ for a literal bracket', start, start + 1);
    return scanner.skip('\\') ? readEscape(scanner, flags) : scanner.next();
  });
  return negated ? complement(members) : members;
}

/** Reads an escape that stands for a character or a class, from just after its backslash. */
export function readEscape(scanner: Scanner, flags: string): string | CharacterSet {
  const start = scanner.position - 1;
  if (scanner.atEnd()) scanner.fail('it ends in a lone backslash; write \\\\ for a literal one', start);
  const octal = scanner.take(/[0-7]{1,3}/y);
  if (octal) return characterAt(scanner, parseInt(octal[0], 8), 0o377, start);

  const letter = scanner.next();
  const digits = HEX_ESCAPES[letter];
  if (digits) {
    const hex = scanner.take(digits) ?? scanner.fail(`\\${letter} lacks some of its hexadecimal digits`, start);
    return characterAt(scanner, parseInt(hex[0], 16), 0x10ffff, start);
  }
  if (letter === 'N' && scanner.take(/\{[^}]*\}/y)) {
    scanner.fail('Truthgate has no table of character names; write the character itself or \\uXXXX', start);
  }
  const known = classEscape(letter, flags.includes('a')) ?? CONTROLS[letter];
  if (known !== undefined || !/[a-z\d]/i.test(letter)) return known ?? letter;
  return scanner.fail(
    `Python has no escape \\${letter} here; ${ADVICE[letter] ?? 'write \\\\ for a backslash'}`,
    start,
  );
}

function characterAt(scanner: Scanner, code: number, highest: number, start: number): string {
  return code > highest
    ? scanner.fail(`${scanner.textFrom(start)} is out of range`, start)
    : String.fromCodePoint(code);
}

export function casesUnder(flags: string): Cases {
  return !flags.includes('i') ? 'exact' : flags.includes('a') ? 'ascii' : 'unicode';
}

export function wordCharacters(asciiOnly: boolean): CharacterSet {
  return (asciiOnly ? ASCII : UNICODE).w;
}

/** The set that a backslash and this letter stand for, if any. */
function classEscape(letter: string, asciiOnly: boolean): CharacterSet | undefined {
  const sets: Partial<Record<string, CharacterSet>> = asciiOnly ? ASCII : UNICODE;
  const opposite = 'DSW'.includes(letter) ? sets[letter.toLowerCase()] : undefined;
  return opposite ? complement(opposite) : sets[letter];
}
