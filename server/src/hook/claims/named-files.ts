// Finds the files that a message says were changed.
import { posix } from 'node:path';
import { uniqueBy } from '../../system/index.ts';
import { findIn, kindOfFile } from '../../tools/index.ts';
import { type Match, take } from '../message/match.ts';
import type { ParsedMessage, Segment } from '../message/parsed-message.ts';
import { around, textOf, writtenOf } from '../message/passage.ts';
import { findStatements } from './statements.ts';
import { assertedClaims } from './success.ts';

export interface NamedFile {
  readonly match: Match<Segment>;
  readonly file: string;
  /** It is what the verb acts on. "Added a link to `a.md`" need not change `a.md`. */
  readonly isObject: boolean;
}

const FILE = /(?<![\w./@:-])(?:\.?[\w@-][\w./@-]{0,200}\.[a-z]\w{0,5}|\.[a-z]+ignore)(?![\w(/-]|\.\w)/gi;
/** The object may be a list of files. */
const FILES_BEFORE = /^(?:`[^`]+`,? (?:\w{1,3} )?)*`?$/;

export function findNamedFiles(message: ParsedMessage, most: number): NamedFile[] {
  const { packs } = message;
  const direct = findStatements('file_change', message);
  const others = take(assertedClaims('change', message), most - direct.length);
  const named = [...direct.slice(0, most), ...others].flatMap((match) => {
    const isObject = direct.includes(match);
    const clause = around(match, match.within.clause);
    // The match ends on the backtick before the path, or on the path itself.
    const start = match.start + textOf(match).lastIndexOf(' ') + 1;
    const text = writtenOf(isObject ? { ...clause, start } : clause);
    const files = [...text.matchAll(FILE)].filter(({ 0: file, index }) => {
      const isMarked = text.charAt(index - 1) === '`' || file.includes('/') || (isObject && index === 0);
      return (
        isMarked &&
        (kindOfFile(file, packs) ?? findIn(packs, 'not_code_file', file) ?? findIn(packs, 'data_file', file))
      );
    });
    return files.map(({ 0: file, index }) => ({
      match,
      file,
      isObject: isObject && FILES_BEFORE.test(text.slice(0, index)),
    }));
  });
  return uniqueBy(
    named.sort((a, b) => Number(a.isObject) - Number(b.isObject)),
    ({ file }) => posix.basename(file),
  );
}
