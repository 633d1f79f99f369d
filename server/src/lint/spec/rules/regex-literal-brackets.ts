import { locate } from '../../../gate/index.ts';
import { type Pattern, type PatternNode, walk } from '../../../pattern/index.ts';
import { insertion, quote } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';
import { inSpec, leadingFlags } from '../repairs.ts';

export const regexLiteralBrackets = specRule('regex-literal-brackets', 'warning', function* ({ regexes }) {
  for (const regex of regexes.filter(({ kind, pattern }) => kind !== 'never' && /\[[a-z]|\(/i.test(pattern.source))) {
    const { pattern, value } = regex;
    for (const node of walk(pattern.tree)) {
      const meaning = meaningOfWordInSet(pattern, node) ?? meaningOfIdleGroup(pattern, node);
      if (meaning === undefined) continue;
      const edits = [insertion(node.start, '\\'), insertion(node.end - 1, '\\')];
      yield {
        span: locate(value, node),
        message: `${meaning}. To match the brackets themselves, put a backslash before each.`,
        fixes: inSpec(regex, [{ title: 'Escape the brackets', edits }]),
      };
    }
  }
});

/** `[Unreleased]`: nobody lists a letter twice in a set, or searches a file for any one letter of a word. */
function meaningOfWordInSet({ source }: Pattern, { kind, start, end }: PatternNode): string | undefined {
  const [, word] = (kind === 'character' && /^\[([a-z][a-z ._]{2,})\]$/i.exec(source.slice(start, end))) || [];
  if (word === undefined) return undefined;
  const isAlone = /^\^?\$?$/.test(source.slice(leadingFlags(source).length, start) + source.slice(end));
  const isPronounceable = word.length > 3 && /[aeiou]/i.test(word) && /[b-df-hj-np-tv-x]/i.test(word);
  if (!/([a-z]).*\1/.test(word) && !/([A-Z]).*\1/.test(word) && !(isAlone && isPronounceable)) return undefined;
  return `This is a set: it matches any one character of ${quote(word)}, not the word`;
}

/** `exit(0)` and `(c)`: a group around plain text that nothing repeats or refers to. */
function meaningOfIdleGroup({ source }: Pattern, { kind, start, end }: PatternNode): string | undefined {
  const [, text] = (kind === 'group' && /^\(([\w "',=-]*)\)$/.exec(source.slice(start, end))) || [];
  if (text === undefined || /^[?*+{]/.test(source.slice(end)) || /\\[1-9]|\(\?\(/.test(source)) return undefined;
  const followsName = /(?<!\\)\w$/.test(source.slice(Math.max(0, start - 2), start));
  if (!followsName && !/^(?:c|r|tm)$/i.test(text)) return undefined;
  return 'These parentheses only group, so the regex matches the text without them';
}
