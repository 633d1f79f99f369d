import {
  ANY_CHARACTER,
  findText,
  guessTexts,
  isFoundIn,
  type Look,
  mapChildren,
  NEWLINE,
  oneOf,
  type Pattern,
  type PatternNode,
  type ProverAnswer,
  sequence,
  walk,
  widthOf,
} from '../../pattern/index.ts';

export function negativeLooks(tree: PatternNode): Look[] {
  return walk(tree).filter((node): node is Look => node.kind === 'look' && node.negative);
}

/** Whether it only inspects one neighbouring character, as `(?<!\w)` does. That is a boundary, and bans nothing. */
export function isBoundary({ body }: Look): boolean {
  return widthOf(body).max <= 1;
}

/** A text that holds what `look` rules out, and in which the regex is found all the same. */
export function findLeak({ tree }: Pattern, look: Look): ProverAnswer {
  const forbidden = coreOf(look);
  if (widthOf(forbidden).min === 0) return 'unknown';
  const flip = (node: PatternNode): PatternNode =>
    node === look ? { ...look, negative: false } : mapChildren(node, flip);
  // The clearest example has the forbidden text in the context that the regex describes.
  const inContext = findText({ matching: [tree, forbidden, flip(tree)], avoiding: [] });
  if (typeof inContext !== 'object') return findText({ matching: [tree, forbidden], avoiding: [] });
  // The shortest one runs a good and a bad case together. They are easier to see on a line each.
  const [good = ''] = guessTexts(tree, 1);
  const rejected = findText({ matching: [flip(tree)], avoiding: [] });
  const bad = typeof rejected === 'object' ? rejected.text : inContext.text;
  const leaks = (text: string) => [tree, forbidden].every((part) => isFoundIn(part, text) === true);
  return { text: [bad, `${good}\n${bad}`].find(leaks) ?? inContext.text };
}

/** True of `^(?!.*TODO).*$`, which has no leak only because no file of two lines passes it. */
export function needsOneLine({ tree }: Pattern): boolean {
  return findText({ matching: [tree, sequence(oneOf(NEWLINE), oneOf(ANY_CHARACTER))], avoiding: [] }) === 'none';
}

/** The lookaround's body without the `.*` at either end, which only says "anywhere". */
export function coreOf({ body }: Look): PatternNode {
  if (body.kind !== 'sequence') return body;
  const first = body.items.findIndex((item) => !skipsAnything(item));
  const items = body.items.slice(first, body.items.findLastIndex((item) => !skipsAnything(item)) + 1);
  return { ...sequence(...items), start: items[0]?.start ?? body.start, end: items.at(-1)?.end ?? body.start };
}

export function looksFarAhead({ body }: Look): boolean {
  const options = body.kind === 'alternation' ? body.options : [body];
  return options.every((option) => option.kind === 'sequence' && skipsAnything(option.items[0]));
}

/** True of `.`, `[\s\S]` and `(.|\n)`. */
export function isWildcard(node: PatternNode): boolean {
  const takesAnyLetter = (part: PatternNode) =>
    part.kind === 'character' && part.set('ascii').some(([first, last]) => first <= 0x20 && last >= 0x7e);
  return widthOf(node).max === 1 && walk(node).some(takesAnyLetter);
}

function skipsAnything(node: PatternNode | undefined): boolean {
  return node?.kind === 'repeat' && node.min === 0 && node.max === Infinity && isWildcard(node.body);
}
