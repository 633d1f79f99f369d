import { specRule } from '../linted-spec.ts';
import { explainLooseRegex } from '../loose-regex.ts';

export const regexAnyContent = specRule('regex-any-content', 'error', function* (spec) {
  // As `not_regex`, such a pattern is a valid way to demand a blank file.
  for (const regex of spec.regexes.filter(({ kind, forbids }) => kind === 'any-content' && !forbids)) {
    const { span, because, fixes } = explainLooseRegex(spec, regex);
    const message =
      `This regex matches every file that is not blank${because}. So wrong content passes. ` +
      'Match what the file must say, or use file_exists with "non_empty: true" if any content will do.';
    yield { span, message, fixes };
  }
});
