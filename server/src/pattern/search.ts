import { runWithin, type Span } from '../system/index.ts';
import { type Reach, reachFor } from './characters.ts';
import { PatternInterpreter } from './interpreter.ts';
import { isTranslatable, translate } from './translate.ts';
import { childrenOf, type PatternNode, type Pattern } from './tree.ts';

// A time limit starts a thread, which costs more than most searches. This many steps take a few milliseconds.
const STEPS_THAT_NEED_NO_LIMIT = 5_000_000;

/** The search ran out of time or of stack, so nothing is known about the text. */
export class SearchTimeout extends Error {}

/** The first match in the text. Throws SearchTimeout. */
export function search({ tree }: Pick<Pattern, 'tree'>, text: string, timeLimitMs: number): Span | undefined {
  return searchRepeatedly(tree, text, { timeLimitMs, most: 1 })[0];
}

interface SearchOptions {
  readonly timeLimitMs: number;
  readonly most: number;
  /** For a caller that runs many patterns on one text. */
  readonly reach?: Reach;
}

/** Matches that do not overlap, from the left. Throws SearchTimeout. */
export function searchRepeatedly(tree: PatternNode, text: string, options: SearchOptions): Span[] {
  const searchAll = () => {
    const nextMatch = matcherFor(tree, text, options.reach ?? reachFor(text));
    const spans: Span[] = [];
    for (let from = 0; spans.length < options.most;) {
      const span = nextMatch(from);
      if (!span) break;
      // V8 can report an empty match between the halves of a surrogate pair.
      if ((text.codePointAt(span.start - 1) ?? 0) <= 0xffff) spans.push(span);
      from = span.end > span.start ? span.end : span.end + ((text.codePointAt(span.end) ?? 0) > 0xffff ? 2 : 1);
    }
    return spans;
  };
  const isQuick = isTranslatable(tree) && (text.length + 1) * waysToMatch(tree, text.length) < STEPS_THAT_NEED_NO_LIMIT;
  return limited(searchAll, isQuick ? undefined : options.timeLimitMs);
}

/** The same for a regex that is already translated, has the `g` flag and needs a character to match. */
export function searchTranslated(regex: RegExp, text: string, most: number, timeLimitMs?: number): Span[] {
  return limited(() => {
    const spans: Span[] = [];
    regex.lastIndex = 0;
    for (let match; spans.length < most && (match = regex.exec(text));) {
      spans.push({ start: match.index, end: regex.lastIndex });
    }
    return spans;
  }, timeLimitMs);
}

function limited(searchAll: () => Span[], timeLimitMs: number | undefined): Span[] {
  try {
    if (timeLimitMs === undefined) return searchAll();
    const spans = runWithin(timeLimitMs, searchAll);
    if (!spans) throw new SearchTimeout(`the search took longer than the limit of ${timeLimitMs} ms`);
    return spans;
  } catch (error) {
    const tooDeep = error instanceof RangeError || error instanceof SyntaxError;
    throw tooDeep ? new SearchTimeout('the search needs more memory than the regex engine has') : error;
  }
}

/** A function from an offset to the first match at or after it. */
function matcherFor(tree: PatternNode, text: string, reach: Reach): (from: number) => Span | undefined {
  if (!isTranslatable(tree)) return (from) => new PatternInterpreter(text).search(tree, from);
  const regex = new RegExp(translate(tree, reach), 'gu');
  return (from) => {
    regex.lastIndex = from;
    const match = regex.exec(text);
    return match ? { start: match.index, end: regex.lastIndex } : undefined;
  };
}

/** An upper bound on the paths that backtracking can try from one position of a text of this length. */
function waysToMatch(node: PatternNode, length: number): number {
  const ways = childrenOf(node).map((child) => waysToMatch(child, length));
  if (node.kind === 'alternation') return ways.reduce((sum, count) => sum + count, 0);
  const product = ways.reduce((total, count) => total * count, 1);
  if (node.kind !== 'repeat') return product;
  const iterations = Math.min(node.max, node.min + length);
  return (iterations + 1) * product ** iterations;
}
