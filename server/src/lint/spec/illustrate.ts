import { type Classification, classify, isFoundIn, parsePattern } from '../../pattern/index.ts';

const LONGEST_MATCH_VARIED = 200;

/** A text in which the regex is found and, where there is one, a text just like it in which it is not. */
export function illustrateRegex(source: string): Classification | undefined {
  const pattern = parsePattern(source, 'python');
  if ('problem' in pattern) return undefined;
  const classification = classify(pattern);
  const { match = '' } = classification;
  const characters = match.length > LONGEST_MATCH_VARIED ? [] : Array.from(match);
  const shortened = characters.map((_, index) => characters.toSpliced(-1 - index, 1).join(''));
  // A match that fails on a second line shows what ^ really means.
  const variants = characters.length > 0 ? [`x\n${match}`, ...shortened, `${match}x`] : [];
  const nearMiss = variants.find((text) => text.trim() !== '' && isFoundIn(pattern.tree, text) === false);
  return { ...classification, miss: nearMiss ?? classification.miss };
}
