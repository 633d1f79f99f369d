import { type Anchor, classify, type Pattern, walk, widthOf } from '../../../pattern/index.ts';
import { quote, replaceFix, type Span } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { clauseBreakIn } from '../clause-breaks.ts';
import { classifyInSection, regexRule } from '../regex-rule.ts';

export const regexNeverMatches = regexRule('regex-never-matches', 'error', function* (regex) {
  const { pattern, section, whole } = regex;
  if (classifyInSection(pattern, section).kind === 'never') {
    yield classify(pattern).kind === 'never' ? impossible(pattern, whole) : outOfBounds(whole);
    return;
  }
  const clauseBreak = clauseBreakIn(regex);
  if (!clauseBreak) return;
  const words = quote(regex.text.slice(clauseBreak.start, clauseBreak.end));
  yield {
    span: clauseBreak,
    message: `Entries of this section see one clause at a time, and ${words} ends a clause, so this entry never fires. Keep the words on one side of it.`,
  };
});

function impossible(pattern: Pattern, whole: Span): RuleReport {
  const anchor = anchorInMidLine(pattern);
  if (!anchor) {
    return {
      span: whole,
      message:
        'No line can match this regex, so it never fires. Its parts contradict each other; look at \\b, \\< and \\>.',
    };
  }
  const span = { start: anchor.start, end: anchor.end };
  const symbol = pattern.source.slice(span.start, span.end);
  const edge =
    anchor.name === 'line-end' ? 'end of the line, and text follows it' : 'start of the line, and text precedes it';
  return {
    span,
    message: `${symbol} is the ${edge}, so this regex never matches. Write \\${symbol} for the character itself.`,
    fixes: [replaceFix(`Match a literal ${symbol}`, span, `\\${symbol}`)],
  };
}

function outOfBounds(span: Span): RuleReport {
  return {
    span,
    message:
      'The boundaries that this section puts around an entry contradict its own, so it never fires. Remove the \\B, \\< or \\> at its edge.',
  };
}

function anchorInMidLine({ tree, source }: Pattern): Anchor | undefined {
  for (const node of walk(tree)) {
    if (node.kind !== 'sequence') continue;
    const needsText = node.items.map((item) => widthOf(item).min > 0);
    const misplaced = node.items.find((item, index): item is Anchor => {
      if (item.kind !== 'anchor') return false;
      if (source[item.start] === '$') return needsText.includes(true, index);
      return source[item.start] === '^' && needsText.slice(0, index).includes(true);
    });
    if (misplaced) return misplaced;
  }
  return undefined;
}
