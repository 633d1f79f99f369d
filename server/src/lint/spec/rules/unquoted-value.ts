import { quoteScalar } from '../../../gate/index.ts';
import { quote, replaceFix } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';

export const unquotedValue = specRule('unquoted-value', 'warning', function* ({ fields }) {
  for (const { value } of fields.filter((field) => field.value.style === 'bare')) {
    const fixes = [replaceFix('Put it in single quotes', value.span, quoteScalar(value.text))];
    // The outer quotes were taken off, but they may have been meant as part of the text.
    if (value.text !== value.source) {
      fixes.push(replaceFix('Put it in single quotes, outer quotes included', value.span, quoteScalar(value.source)));
    }
    yield {
      span: value.span,
      message:
        `Truthgate reads this as the text ${quote(value.text)}, but other YAML tools reject it or read ` +
        'something else. Put it in single quotes.',
      fixes,
    };
  }
});
