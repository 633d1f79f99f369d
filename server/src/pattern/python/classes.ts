import { type CharacterSet, complement, setOf, unicodeSet } from '../characters.ts';

export const WHITESPACE = setOf('\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000');

const UNICODE = { d: unicodeSet('0-9', '\\p{Nd}'), s: WHITESPACE, w: unicodeSet('0-9A-Z_a-z', '\\p{L}\\p{N}_') };
const ASCII = { d: setOf('0-9'), s: setOf('\t-\r '), w: setOf('0-9A-Z_a-z') };

export function wordCharacters(asciiOnly: boolean): CharacterSet {
  return (asciiOnly ? ASCII : UNICODE).w;
}

/** The set that a backslash and this letter stand for, if any. */
export function classEscape(letter: string, asciiOnly: boolean): CharacterSet | undefined {
  const sets: Partial<Record<string, CharacterSet>> = asciiOnly ? ASCII : UNICODE;
  const opposite = 'DSW'.includes(letter) ? sets[letter.toLowerCase()] : undefined;
  return opposite ? complement(opposite) : sets[letter];
}
