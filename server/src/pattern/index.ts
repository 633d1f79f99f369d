// Parses Python and POSIX regexes into one tree, runs them under a time limit, and proves them constant.
// What a proof cannot model or finish stays undecided.
export { findBacktracking } from './backtracking.ts';
export { after, before, either, LINE_START, notAfter, notBefore, oneOf, repeat, sequence } from './build.ts';
export { ANY_CHARACTER, complement, NEWLINE, reachFor, setOf, setOfRanges, union } from './characters.ts';
export { type Classification, classify, classifyTree } from './classify.ts';
export { LETTER, POSIX_CLASSES, WORD } from './ere/brackets.ts';
export { isFoundIn } from './interpreter.ts';
export { inLatinLetters, latinSource } from './latin.ts';
export { Haystack, type RequiredLiterals, requiredLiterals } from './literals.ts';
export { escapePattern, parsePattern } from './parse.ts';
export { findText, type ProverAnswer } from './prover.ts';
export { guessTexts } from './samples.ts';
export { search, searchRepeatedly, SearchTimeout, searchTranslated } from './search.ts';
export { isTranslatable, translate } from './translate.ts';
export {
  type Alternation,
  type Anchor,
  type Look,
  mapChildren,
  type Pattern,
  type PatternError,
  type PatternNode,
  type RegexDialect,
  type Repeat,
  walk,
  widthOf,
} from './tree.ts';
