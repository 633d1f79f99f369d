import { classify, type Pattern, type PatternNode, walk, widthOf } from '../../../pattern/index.ts';
import { replaceFix, type Span } from '../../../system/index.ts';
import { regexRule } from '../regex-rule.ts';

const OUTCOME = 'so it matches every line. The hook leaves the entry out; no-vibes would fire on nearly everything.';

export const regexAlwaysMatches = regexRule('regex-always-matches', 'error', function* ({ pattern, whole }) {
  if (widthOf(pattern.tree).min > 0 || classify(pattern).kind !== 'always') return;
  const bar = strayBar(pattern);
  if (!bar) {
    yield { span: whole, message: `Nothing in this regex is required, ${OUTCOME} Add the text that must be there.` };
    return;
  }
  yield {
    span: bar,
    message: `This | leaves an empty alternative, ${OUTCOME} Remove the bar, or write \\| to match one.`,
    fixes: [replaceFix('Drop the empty alternative', bar, '')],
  };
});

/** The bar that leaves an alternative empty, where that lets the whole regex match without a character. */
function strayBar({ tree }: Pattern): Span | undefined {
  const isEmpty = (option: PatternNode) => option.start === option.end;
  for (const node of walk(tree)) {
    const empty = node.kind === 'alternation' ? node.options.find(isEmpty) : undefined;
    if (!empty) continue;
    const start = empty.start === node.start ? empty.start : empty.start - 1;
    return { start, end: start + 1 };
  }
  return undefined;
}
