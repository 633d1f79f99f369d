import type { Packs } from '../../packs/index.ts';
import type { TextReplacement } from '../transcript/entry.ts';
import { findAllIn } from './vocabulary.ts';

const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#+(?:\s|$)|--\s|;;|<!--|\{\/\*|\{#|"""[^"]*"""\s*$)/;
const TRAILING_COMMENT = /\s+(?:\/\/|#) [^"'`]*$/;
const VERSION_FIELD = /^(\s*["']?_*version_*["']?\s*[:=]\s*["']?)v?\d[\w.+-]*/i;
/** Transcripts that are shared or kept as samples often have long fields cut. What was cut may be code. */
const SHORTENED = /(?:\[\.\.\.\]|\[…\]|…)$/;
const LONGEST_LINE = 500;

/** Whether a replacement changes only comments, blank lines or the project's own version number. */
export function isCosmetic({ before, after }: TextReplacement, packs: Packs): boolean {
  if (SHORTENED.test(before) || SHORTENED.test(after) || codeOf(before) !== codeOf(after)) return false;
  const directivesOf = (text: string) =>
    findAllIn(packs, 'directive_comment', text)
      .map((hit) => hit.text)
      .join();
  return directivesOf(before) === directivesOf(after);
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
