import { locate } from '../../../gate/index.ts';
import { classifyTree, mapChildren, type Pattern, type PatternNode, walk } from '../../../pattern/index.ts';
import { type Fix, quote, type Span } from '../../../system/index.ts';
import { impossibleAnchors } from '../impossible-parts.ts';
import { specRule } from '../linted-spec.ts';
import { editPattern, inSpec } from '../repairs.ts';

interface DeadAlternative {
  readonly span: Span;
  readonly cause: string;
  readonly fix: Fix;
}

export const regexDeadAlternative = specRule('regex-dead-alternative', 'warning', function* ({ regexes, prove }) {
  for (const regex of regexes.filter(({ kind }) => kind === 'discriminating')) {
    const { pattern, value, forbids } = regex;
    if (!pattern.source.includes('|') || !/.\^|\$./s.test(pattern.source)) continue;
    for (const { span, cause, fix } of prove(`dead ${pattern.source}`, () => findDeadAlternatives(pattern)) ?? []) {
      const text = quote(pattern.source.slice(span.start, span.end), 40);
      const effect = forbids ? 'the check does not notice it' : 'only the others count';
      yield {
        span: locate(value, span),
        message: `The alternative ${text} never matches, because ${cause}. So ${effect}. ${fix.title}.`,
        fixes: inSpec(regex, [fix]),
      };
    }
  }
});

function findDeadAlternatives(pattern: Pattern): DeadAlternative[] {
  const options = walk(pattern.tree).flatMap((node) => (node.kind === 'alternation' ? node.options : []));
  return options.flatMap((option) => {
    const candidates = impossibleAnchors(pattern, option);
    if (candidates.length === 0 || classifyTree(option).kind !== 'never') return [];
    const fix = candidates.find(({ edits }) => {
      const repaired = editPattern(pattern, edits);
      return repaired !== undefined && canMatch(repaired.tree, option.start);
    });
    return fix ? { span: { start: option.start, end: option.end }, cause: fix.cause, fix } : [];
  });
}

function canMatch(tree: PatternNode, optionStart: number): boolean {
  const chosen = (node: PatternNode): PatternNode =>
    (node.kind === 'alternation' && node.options.find(({ start }) => start === optionStart)) ||
    mapChildren(node, chosen);
  return classifyTree(chosen(tree)).kind !== 'never';
}
