import { classifyTree, oneOf, setOf } from '../../../pattern/index.ts';
import { specRule } from '../linted-spec.ts';

const CARRIAGE_RETURN = oneOf(setOf('\r'));

export const regexCarriageReturn = specRule('regex-carriage-return', 'error', function* ({ regexes, prove }) {
  for (const { pattern, value } of regexes.filter(({ kind, forbids }) => kind === 'discriminating' && !forbids)) {
    if (!/\r|\\(?:r|x0d|015)/i.test(pattern.source)) continue;
    const kind = prove(`without CR ${pattern.source}`, () => classifyTree(pattern.tree, [CARRIAGE_RETURN]).kind);
    const fact = '"regex" reads every line ending as \\n and never sees a carriage return. So this check can never';
    if (kind === 'never') {
      yield { span: value.span, message: `${fact} pass. Write \\n, or use contains: "\\r\\n" to demand CRLF.` };
    } else if (kind === 'always' || kind === 'any-content') {
      yield { span: value.span, message: `${fact} notice one. To forbid them, use not_contains: "\\r".` };
    }
  }
});
