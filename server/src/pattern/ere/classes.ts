import { type CharacterSet, complement, setOf, union, unicodeSet } from '../characters.ts';

// As GNU grep has them in a UTF-8 locale, where the digits of other scripts count as letters.
export const ALPHANUMERIC = unicodeSet('0-9A-Za-z', '\\p{Alphabetic}\\p{Nd}');
export const LETTER = complement(union(complement(ALPHANUMERIC), setOf('0-9')));
export const WORD = union(ALPHANUMERIC, setOf('_'));

const BLANK = setOf('\t \u1680\u2000-\u2006\u2008-\u200a\u205f\u3000');
export const SPACE = union(BLANK, setOf('\n-\r\u2028\u2029'));
const CONTROL = setOf('\0-\x1f\x7f-\x9f\u2028\u2029');

/** What `[[:name:]]` holds. */
export const POSIX_CLASSES: ReadonlyMap<string, { readonly set: CharacterSet; readonly meaning: string }> = new Map([
  ['alnum', { set: ALPHANUMERIC, meaning: 'a letter or a digit' }],
  ['alpha', { set: LETTER, meaning: 'a letter' }],
  ['blank', { set: BLANK, meaning: 'a space or a tab' }],
  ['cntrl', { set: CONTROL, meaning: 'a control character' }],
  ['digit', { set: setOf('0-9'), meaning: 'a digit' }],
  ['graph', { set: complement(union(CONTROL, SPACE)), meaning: 'a visible character' }],
  ['lower', { set: unicodeSet('a-z', '\\p{Lowercase}'), meaning: 'a lower-case letter' }],
  ['print', { set: complement(CONTROL), meaning: 'a visible character or a space' }],
  ['punct', { set: complement(union(CONTROL, SPACE, ALPHANUMERIC)), meaning: 'a punctuation mark or a symbol' }],
  ['space', { set: SPACE, meaning: 'white space' }],
  ['upper', { set: unicodeSet('A-Z', '\\p{Uppercase}'), meaning: 'an upper-case letter' }],
  ['xdigit', { set: setOf('0-9A-Fa-f'), meaning: 'a hexadecimal digit' }],
]);
