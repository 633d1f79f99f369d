import { walk } from '../../../pattern/index.ts';
import { quote } from '../../../system/index.ts';
import { regexRule } from '../regex-rule.ts';

export const regexNegativeLookaround = regexRule('regex-negative-lookaround', 'error', function* ({ pattern, text }) {
  for (const { kind, start, end } of walk(pattern.tree)) {
    const [opener] = kind === 'group' ? (/^\(\?<?!/.exec(text.slice(start, end)) ?? []) : [];
    if (opener === undefined) continue;
    const required = quote(text.slice(start + 2, end - 1));
    const forbidden = text.slice(start + opener.length, end - 1).replace(/^\.\*/, '');
    yield {
      span: { start, end },
      message:
        `POSIX regexes have no lookaround. This group requires the text ${required}, so the entry misses what it was ` +
        `written for. Remove the group, and put the line "# unless: ${forbidden}" above the entry.`,
    };
  }
});
