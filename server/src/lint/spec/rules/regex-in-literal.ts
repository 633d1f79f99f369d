import { fixOf, renameKey } from '../../../gate/index.ts';
import { parsePattern } from '../../../pattern/index.ts';
import { specRule } from '../linted-spec.ts';

/** Spellings that plain text next to never has. `java.util.*` and `string|null` are plain text. */
const REGEX_SYNTAX = /^\(\?[ims]+\)|\w\\\.\w|\w\\\(|\\[sdw][+*]|^\\b\w.*\\b$|\w\.\*\w|^[A-Z]{3,}(?:\|[A-Z]{3,})+$/;

export const regexInLiteral = specRule('regex-in-literal', 'warning', function* ({ fields }) {
  // With `contains` the same mistake fails the check, so it is noticed.
  for (const { entry, value, owner } of fields.filter(({ key }) => key === 'not_contains')) {
    if ('problem' in parsePattern(value.text, 'python') || !REGEX_SYNTAX.test(value.text)) continue;
    yield {
      span: value.span,
      message:
        'This looks like a regex, but "not_contains" forbids only these very characters. ' +
        'So what the regex describes passes. Use "not_regex".',
      fixes: fixOf('Change to "not_regex"', owner && renameKey(owner.mapping, entry, 'not_regex')),
    };
  }
});
