import { isSearchKey, PATH_KEYS } from '../../../gate/index.ts';
import { replaceFix } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';

export const trailingNewline = specRule('trailing-newline', 'warning', function* ({ fields }) {
  for (const { key, value } of fields.filter((field) => field.value.style === 'block')) {
    const isPath = PATH_KEYS.has(key);
    const isOneLine = /^.+\n$/.test(value.text) && !/^\(\?\w*x/.test(value.text);
    // Several lines are meant as whole lines, and a written + asks for the break.
    if (!(isPath || isSearchKey(key)) || !isOneLine || /^.\d?\+/.test(value.source)) continue;
    const sign = value.source.charAt(0);
    const span = { start: value.span.start, end: value.span.start + 1 };
    const effect = isPath ? 'no file has this name' : 'the text is found only at the end of a line';
    yield {
      span,
      message: `After ${sign} the value ends in a line break, so ${effect}. Write ${sign}- to leave the break out.`,
      fixes: [replaceFix(`Write ${sign}-`, span, `${sign}-`)],
    };
  }
});
