import { findLooseParts } from '../loose-parts.ts';
import { nonEmptyFix } from '../non-empty-fix.ts';
import { culpritSpan, inSpec } from '../repairs.ts';
import type { SpecRule } from '../subject.ts';

export const regexAnyContent: SpecRule = {
  code: 'regex-any-content',
  severity: 'error',
  *check({ regexes, prove }) {
    // As `not_regex`, such a pattern is an honest way to demand a blank file.
    for (const regex of regexes.filter(({ kind, forbids }) => kind === 'any-content' && !forbids)) {
      const { pattern } = regex;
      const repairs = prove(`loose parts ${pattern.source}`, () => findLooseParts(pattern)) ?? [];
      const cause = repairs[0] ? `, because ${repairs[0].cause}` : '';
      yield {
        span: culpritSpan(regex, repairs),
        message:
          `This regex matches every file that is not blank${cause}. So wrong content passes. ` +
          'Match what the file must say, or use file_exists with "non_empty: true" if any content will do.',
        fixes: [...inSpec(regex, repairs), ...nonEmptyFix(regex)],
      };
    }
  },
};
