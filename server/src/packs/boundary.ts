import * as build from '../pattern/build.ts';
import { setOf, union } from '../pattern/characters.ts';
import { LETTER, WORD } from '../pattern/ere/classes.ts';
import type { Node } from '../pattern/tree.ts';
import type { Boundary } from './sections/section.ts';

const MARKS = build.repeat(build.oneOf(setOf('\t >*_#`"\'“‘«-')));

/** The entry's tree with what its section demands around it. */
export function bounded(tree: Node, boundary: Boundary): Node {
  switch (boundary) {
    case 'anywhere':
      return tree;
    case 'letters':
      return build.sequence(build.notAfter(LETTER), tree, build.notBefore(LETTER));
    case 'line-start':
      return build.sequence(build.LINE_START, MARKS, tree, endOfWord(LETTER));
    case 'command-start':
      return build.sequence(build.LINE_START, tree, endOfWord(union(WORD, setOf('-'))));
  }
}

/** An entry that ends in punctuation, such as `\./`, is a prefix on purpose. */
function endOfWord(word: typeof LETTER): Node {
  return build.either(build.notBefore(word), build.notAfter(WORD));
}
