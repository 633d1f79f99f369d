import { quoteScalar, TEXT_KEYS } from '../../../gate/index.ts';
import { replaceFix } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';

export const curlyQuotes = specRule('curly-quotes', 'warning', function* ({ fields }) {
  for (const { value } of fields.filter(({ key }) => TEXT_KEYS.has(key) && key !== 'name')) {
    const [, inner] = /^[“‘„](.*)[”’“]$/.exec(value.source) ?? [];
    if (inner === undefined) continue;
    yield {
      span: value.span,
      message: 'YAML does not take curly quotes for quotes, so they are part of the value. Use straight ones.',
      fixes: [replaceFix('Use straight quotes', value.span, quoteScalar(inner))],
    };
  }
});
