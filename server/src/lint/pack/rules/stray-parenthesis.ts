import { walk } from '../../../pattern/index.ts';
import { replaceFix } from '../../../system/index.ts';
import { regexRule } from '../regex-rule.ts';

export const strayParenthesis = regexRule('stray-parenthesis', 'warning', function* ({ pattern, text }) {
  for (const { kind, start, end } of walk(pattern.tree)) {
    if (kind !== 'character' || text[start] !== ')') continue;
    const span = { start, end };
    yield {
      span,
      message:
        'This ) closes no group, so the entry needs a literal ")". In a section, no-vibes would lose the word ' +
        'boundaries of other entries too. Remove it, or write \\).',
      fixes: [replaceFix('Remove the )', span, ''), replaceFix('Match a literal )', span, '\\)')],
    };
  }
});
