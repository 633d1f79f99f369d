import { type CharacterSet, complement, NEWLINE, setOf, unicodeSet, union } from '../characters.ts';
import type { Scanner } from '../scanner.ts';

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

/** Reads a bracket expression, from just after its `[`. A backslash in it is an ordinary character. */
export function readBrackets(scanner: Scanner, ignoreCase: boolean): CharacterSet {
  const start = scanner.position - 1;
  const negated = scanner.skip('^');
  const bareClass = scanner.take(/:[^[\]-]*[^[\]:-][^[\]-]*:\]/y);
  if (bareClass)
    scanner.fail(`a class needs brackets of its own; write [${negated ? '^' : ''}[${bareClass[0]}]`, start);

  const members = scanner.members('ere', ignoreCase ? 'unicode' : 'exact', () =>
    readMember(scanner, ignoreCase, start),
  );
  return withinLine(negated ? complement(members) : members);
}

/** grep reads a line at a time, so no set holds the line break. */
export function withinLine(set: CharacterSet): CharacterSet {
  return complement(union(complement(set), NEWLINE));
}

function readMember(scanner: Scanner, ignoreCase: boolean, bracketStart: number): string | CharacterSet {
  const start = scanner.position;
  const [, mark, name = ''] = scanner.take(/\[([:=.])(.*?)\1\]/y) ?? [];
  if (mark === ':') {
    if (ignoreCase && (name === 'upper' || name === 'lower')) return LETTER;
    return POSIX_CLASSES.get(name)?.set ?? scanner.fail(`there is no class named ${name}`, start);
  }
  if (mark !== undefined) return name.length === 1 ? name : scanner.fail(`${name} is not one character`, start);
  if (scanner.atEnd() || scanner.take(/\[[:=.]/y)) {
    scanner.fail('this [ is never closed; write \\[ for a literal bracket', bracketStart, bracketStart + 1);
  }
  return scanner.next();
}
