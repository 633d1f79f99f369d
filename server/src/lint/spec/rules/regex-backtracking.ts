import { locate } from '../../../gate/index.ts';
import { findBacktracking } from '../../../pattern/index.ts';
import { LIMITS, quote } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';

export const regexBacktracking = specRule('regex-backtracking', 'warning', function* ({ regexes, prove }) {
  for (const { pattern, value } of regexes) {
    // Only a repeated group can hold a choice.
    if (!/\)\s*[*+{]/.test(pattern.source)) continue;
    const found = prove(`backtracking ${pattern.source}`, () => findBacktracking(pattern));
    if (found === undefined) continue;
    yield {
      span: locate(value, found.span),
      message:
        `This repeat can split one text in very many ways. On ${quote(found.text)} the search would pass the ` +
        `limit of ${LIMITS.checkSearchMs / 1000} s and leave the check unverified. ` +
        'Drop the inner or the outer repeat, or make the alternatives exclude each other.',
    };
  }
});
