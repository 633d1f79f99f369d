import { replaceFix } from '../../../system/index.ts';
import { regexRule } from '../regex-rule.ts';

export const quotedEntry = regexRule('quoted-entry', 'warning', function* ({ text, whole, section }) {
  const inner = /^(["'])([^"']+)\1$/.exec(text)?.[2];
  // A runner's output may well be quoted; messages and commands reach an entry without their quotations.
  if (inner === undefined || section?.folder === 'runners') return;
  yield {
    span: whole,
    message: 'Packs have no quoting: these quotes are part of the regex, so the words alone do not match. Remove them.',
    fixes: [replaceFix('Remove the quotes', whole, inner)],
  };
});
