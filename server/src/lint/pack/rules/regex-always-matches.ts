import { classify, widthOf } from '../../../pattern/index.ts';
import { replaceFix } from '../../../system/index.ts';
import { strayBar } from '../empty-alternative.ts';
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
