import { OUTPUT } from './words.ts';

/** Reads the statements that start at an offset, and returns the offset after their closing bracket. */
type ReadBlock = (from: number, closer: string) => number;

const BARE = /[^\s;|&>,(){}'"`$@]+/y;
const IN_QUOTES = /[^"`$]+/y;
const SINGLE_QUOTED = /'([^']*(?:''[^']*)*)('?)/y;
const HERE_STRING = /@(['"])[ \t]*\r?\n([^]*?)(\r?\n\1@|$)/y;
const VARIABLE = /\$(\{[^}\n]{0,200}\}|[\w:]*)/y;
const ESCAPES: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** Scans the PowerShell word at `start`. A block in brackets is part of the word that it stands in. */
export function scanWord(source: string, start: number, readBlock: ReadBlock) {
  const word = { end: start, value: '', literal: true, glob: false, unclosed: false };
  const take = (pattern: RegExp) => {
    pattern.lastIndex = word.end;
    const match = pattern.exec(source);
    if (match) word.end = pattern.lastIndex;
    return match;
  };

  let quoted = false;
  for (let character, match; (character = source[word.end]) !== undefined;) {
    const next = source[word.end + 1] ?? '';
    const opener = /[$@]/.test(character) ? next : character;
    if ((match = take(quoted ? IN_QUOTES : BARE))) {
      word.value += match[0];
      word.glob ||= !quoted && /[*?]/.test(match[0]);
    } else if (character === '"') {
      if (quoted && next === '"') word.value += source.charAt(word.end++);
      else quoted = !quoted;
      word.end++;
    } else if (character === '`') {
      if (!quoted && /[\r\n]/.test(next)) break;
      word.value += (quoted ? ESCAPES[next] : undefined) ?? next;
      word.end += 1 + next.length;
    } else if (opener === '(' || (opener === '{' && character !== '$')) {
      word.end = readBlock(word.end + (opener === character ? 1 : 2), opener === '(' ? ')' : '}');
      word.value += OUTPUT;
      word.literal = false;
    } else if ((match = take(VARIABLE))) {
      word.value += match[0];
      word.literal = false;
    } else if ((match = take(SINGLE_QUOTED))) {
      word.value += (match[1] ?? '').replaceAll("''", "'");
      word.unclosed ||= match[2] === '';
    } else if ((match = take(HERE_STRING))) {
      word.value += match[2] ?? '';
      word.unclosed ||= match[3] === '';
    } else if (character === '@') {
      word.value += source.charAt(word.end++);
    } else {
      break;
    }
  }
  return { ...word, unclosed: word.unclosed || quoted };
}
