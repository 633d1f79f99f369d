import { explainLooseRegex } from '../loose-regex.ts';
import type { SpecRule } from '../subject.ts';

export const regexAlwaysMatches: SpecRule = {
  code: 'regex-always-matches',
  severity: 'error',
  *check(subject) {
    for (const regex of subject.regexes.filter(({ kind }) => kind === 'always')) {
      const { span, because, fixes } = explainLooseRegex(subject, regex);
      const effect = regex.forbids
        ? 'pass. Match only what must be absent.'
        : 'fail. Match something that a wrong file would lack.';
      const message = `This regex matches every file, even an empty one${because}. So the check can never ${effect}`;
      yield { span, message, fixes };
    }
  },
};
