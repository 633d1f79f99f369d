import {
  after,
  before,
  complement,
  either,
  LETTER,
  LINE_START,
  type PatternNode,
  notAfter,
  notBefore,
  oneOf,
  repeat,
  sequence,
  setOf,
  setOfRanges,
  union,
  WORD,
} from '../pattern/index.ts';
import type { Boundary } from './sections/section.ts';

const MARKS = repeat(oneOf(setOf('\t >*_#`"\'“‘«-')));

/** An entry that ends in punctuation, such as `\./`, is a prefix on purpose. */
const AFTER_PUNCTUATION = notAfter(WORD);

/** Thai, Lao, Tibetan, Burmese, Khmer, kana, Bopomofo and Han: scripts that put no spaces between words. */
const UNSPACED = setOfRanges([
  [0x0e00, 0x109f],
  [0x1780, 0x17ff],
  [0x3005, 0x312f],
  [0x31f0, 0x31ff],
  [0x3400, 0x9fff],
  [0xf900, 0xfaff],
  [0xff66, 0xff9f],
  [0x20000, 0x3ffff],
]);
const SPACED_LETTER = complement(union(complement(LETTER), UNSPACED));

/**
 * The entry's tree with what its section demands around it. A word can end anywhere in a script without spaces. But
 * no bundled pack can read the negations of such a text, so a bundled entry does not match inside one.
 */
export function bounded(tree: PatternNode, boundary: Boundary, { bundled = false } = {}): PatternNode {
  const wordStart = bundled ? notAfter(LETTER) : either(notAfter(SPACED_LETTER), before(UNSPACED));
  const wordEnd = bundled ? notBefore(LETTER) : either(notBefore(SPACED_LETTER), after(UNSPACED));
  switch (boundary) {
    case 'anywhere':
      return tree;
    case 'letters':
      return sequence(wordStart, tree, wordEnd);
    case 'line-start':
      return sequence(LINE_START, MARKS, tree, either(wordEnd, AFTER_PUNCTUATION));
    case 'command-start':
      return sequence(LINE_START, tree, either(notBefore(union(WORD, setOf('-'))), AFTER_PUNCTUATION));
  }
}
