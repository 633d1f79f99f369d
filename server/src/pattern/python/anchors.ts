import * as build from '../build.ts';
import { ANY_CHARACTER } from '../characters.ts';
import type { Anchor } from '../tree.ts';
import { wordCharacters } from './classes.ts';

/** What `^`, `$`, `\A`, `\Z`, `\b` or `\B` tests under these flags. */
export function anchorFor(spelling: string, flags: string): Pick<Anchor, 'name' | 'meaning'> {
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
