import { findLooseParts } from '../loose-parts.ts';
import { nonEmptyFix } from '../non-empty-fix.ts';
import { culpritSpan, inSpec } from '../repairs.ts';
import type { SpecRule } from '../subject.ts';

export const regexAlwaysMatches: SpecRule = {
  code: 'regex-always-matches',
  severity: 'error',
  *check({ regexes, prove }) {
    for (const regex of regexes.filter(({ kind }) => kind === 'always')) {
      const { pattern, forbids } = regex;
      const repairs = prove(`loose parts ${pattern.source}`, () => findLooseParts(pattern)) ?? [];
      const cause = repairs[0] ? `, because ${repairs[0].cause}` : '';
      yield {
        span: culpritSpan(regex, repairs),
        message:
          `This regex matches every file, even an empty one${cause}. So the check can never ` +
          (forbids ? 'pass. Match only what must be absent.' : 'fail. Match something that a wrong file would lack.'),
        fixes: [...inSpec(regex, repairs), ...(forbids ? [] : nonEmptyFix(regex))],
      };
    }
  },
};
