import { codeOf, type Range } from './characters.ts';

const LAST_CASED_LETTER = 0x1e943;
const BEYOND_ASCII_AND_PUNCTUATION = /[\x80-\u1fff\u2070-\uffff]/;

// Letters that change case into a common letter, which does not change back into them.
const RARE_FORMS: Partial<Record<string, string>> = {
  i: '\u0130\u0131',
  k: '\u212a',
  s: '\u017f',
  å: '\u212b',
  ß: '\u1e9e',
  ι: '\u0345\u1fbe',
  μ: '\u00b5',
  σ: '\u03c2',
  ω: '\u2126',
};

/** The ranges, and every other case of the letters in them. With `asciiOnly`, only a-z and A-Z have cases. */
export function inEitherCase(ranges: readonly Range[], asciiOnly = false): Range[] {
  const result = [...ranges];
  for (const [low, high] of ranges) {
    for (let code = low; code <= Math.min(high, asciiOnly ? 0x7f : LAST_CASED_LETTER); code++) {
      for (const other of casesOf(String.fromCodePoint(code))) {
        if ((other < low || other > high) && (!asciiOnly || other < 0x80)) result.push([other, other]);
      }
    }
  }
  return result;
}

/** Texts that differ only in case fold to the same text. Offsets are not kept. */
export function foldCase(text: string): string {
  if (!BEYOND_ASCII_AND_PUNCTUATION.test(text)) return text.toLowerCase();
  return text.replaceAll('\u0130', 'i').toLowerCase().toUpperCase().toLowerCase().replaceAll('\u03c2', '\u03c3');
}

function casesOf(character: string): number[] {
  const upper = single(character.toUpperCase()) ?? character;
  const lower = character === '\u0130' ? 'i' : (single(upper.toLowerCase()) ?? character);
  return Array.from(upper + lower + (single(lower.toUpperCase()) ?? '') + (RARE_FORMS[lower] ?? ''), codeOf);
}

function single(text: string): string | undefined {
  return text === String.fromCodePoint(codeOf(text)) ? text : undefined;
}
