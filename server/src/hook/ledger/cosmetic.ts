import type { Replacement } from '../transcript/entry.ts';

const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#+(?:\s|$)|--\s|;;|<!--|\{\/\*|\{#|"""[^"]*"""\s*$)/;
const TRAILING_COMMENT = /\s+(?:\/\/|#) [^"'`]*$/;
const VERSION_FIELD = /^(\s*["']?_*version_*["']?\s*[:=]\s*["']?)v?\d[\w.+-]*/i;
const LONGEST_LINE = 500;

/** Whether a replacement changes only comments, blank lines or the project's own version number. */
export function isCosmetic({ before, after }: Replacement): boolean {
  return codeOf(before) === codeOf(after);
}

function codeOf(text: string): string {
  return withoutDocstrings(text)
    .split('\n')
    .filter((line) => line.trim() !== '' && !COMMENT_LINE.test(line))
    .map((line) => (line.length > LONGEST_LINE ? line : line.replace(TRAILING_COMMENT, '')))
    .map((line) => line.trimEnd().replace(VERSION_FIELD, '$1'))
    .join('\n');
}

/** A triple-quoted string that starts its line. One that is assigned or passed is data. */
function withoutDocstrings(text: string): string {
  return text.replace(/^[ \t]*"""[^]*?"""/gm, '');
}
