import { isSearchKey, quoteScalar } from '../../../gate/index.ts';
import { lineAt, quote, replaceFix } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';

export const commentInValue = specRule('comment-in-value', 'warning', function* ({ fields, document: { text } }) {
  for (const { value } of fields.filter(({ key }) => isSearchKey(key))) {
    const { start, end } = value.span;
    if ((value.style !== 'plain' && value.style !== 'bare') || value.inFlow) continue;
    // People put a space after the sign of a comment, and none in `issue #12` or `color: #fff`.
    if (!/^ #(?!truthgate-)\S/.test(text.slice(end, end + 20))) continue;
    const comment = text.slice(end, lineAt(text, end).end).trimEnd();
    const whole = { start, end: end + comment.length };
    yield {
      span: { start: end + 1, end: whole.end },
      message:
        `This # starts a comment, so the check searches for ${quote(value.text)} alone. ` +
        'Quote the whole value, or put a space after the # if it is a comment.',
      fixes: [replaceFix('Make it part of the value', whole, quoteScalar(value.text + comment))],
    };
  }
});
