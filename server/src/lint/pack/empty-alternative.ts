import { type PatternNode, type Pattern, walk, widthOf } from '../../pattern/index.ts';
import type { Span } from '../../system/index.ts';

/** The bar that leaves an alternative empty, where that lets the whole regex match without a character. */
export function strayBar({ tree }: Pattern): Span | undefined {
  if (widthOf(tree).min > 0) return undefined;
  const isEmpty = (option: PatternNode) => option.start === option.end;
  for (const node of walk(tree)) {
    const empty = node.kind === 'alternation' ? node.options.find(isEmpty) : undefined;
    if (!empty) continue;
    const start = empty.start === node.start ? empty.start : empty.start - 1;
    return { start, end: start + 1 };
  }
  return undefined;
}
