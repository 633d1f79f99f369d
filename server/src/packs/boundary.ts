import {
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
  union,
  WORD,
} from '../pattern/index.ts';
import type { Boundary } from './sections/section.ts';

const MARKS = repeat(oneOf(setOf('\t >*_#`"\'“‘«-')));

/** The entry's tree with what its section demands around it. */
export function bounded(tree: PatternNode, boundary: Boundary): PatternNode {
  switch (boundary) {
    case 'anywhere':
      return tree;
    case 'letters':
      return sequence(notAfter(LETTER), tree, notBefore(LETTER));
    case 'line-start':
      return sequence(LINE_START, MARKS, tree, endOfWord(LETTER));
    case 'command-start':
      return sequence(LINE_START, tree, endOfWord(union(WORD, setOf('-'))));
  }
}

/** An entry that ends in punctuation, such as `\./`, is a prefix on purpose. */
function endOfWord(word: typeof LETTER): PatternNode {
  return either(notBefore(word), notAfter(WORD));
}
