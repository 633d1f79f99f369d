import { explainLooseRegex } from '../loose-regex.ts';
import type { SpecRule } from '../subject.ts';

export const regexAnyContent: SpecRule = {
  code: 'regex-any-content',
  severity: 'error',
  *check(subject) {
    // As `not_regex`, such a pattern is an honest way to demand a blank file.
    for (const regex of subject.regexes.filter(({ kind, forbids }) => kind === 'any-content' && !forbids)) {
      const { span, because, fixes } = explainLooseRegex(subject, regex);
      const message =
        `This regex matches every file that is not blank${because}. So wrong content passes. ` +
        'Match what the file must say, or use file_exists with "non_empty: true" if any content will do.';
      yield { span, message, fixes };
    }
  },
};
