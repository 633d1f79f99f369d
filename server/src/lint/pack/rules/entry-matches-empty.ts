import { classify, widthOf } from '../../../pattern/index.ts';
import { regexRule } from '../regex-rule.ts';

export const entryMatchesEmpty = regexRule('entry-matches-empty', 'error', function* ({ pattern, whole }) {
  if (widthOf(pattern.tree).min > 0 || ['always', 'any-content', 'never'].includes(classify(pattern).kind)) return;
  yield {
    span: whole,
    message:
      'This regex can match a position with no character in it, so the hook leaves the entry out. ' +
      'Make each alternative require some text.',
  };
});
