import { walk } from '../../../pattern/index.ts';
import { insertion } from '../../../system/index.ts';
import { lintRule } from '../../finding.ts';
import type { PackRegex } from '../linted-pack.ts';

export const inlineComment = lintRule<PackRegex>('inline-comment', 'warning', function* ({ text, pattern, section }) {
  // A comment often holds something that does not compile, and is then the better explanation.
  const isLiteral = (at: number) =>
    'problem' in pattern || walk(pattern.tree).some((node) => node.kind === 'character' && node.start === at);
  const comment = Array.from(text.matchAll(/(?<=\s)#(?= \S|[a-z]{2})/gi)).find(({ index }) => isLiteral(index));
  if (!comment) return;
  const blanks = { start: text.slice(0, comment.index).trimEnd().length, end: text.length };
  const edits = [insertion(0, `${text.slice(comment.index)}\n`), { span: blanks, text: '' }];
  yield {
    span: { start: comment.index, end: text.length },
    message:
      'Packs have no comments at the end of a line: this text is part of the regex, so the entry misses what it ' +
      'was written for. Move it to a line of its own, or write [#] to match it.',
    fixes: section ? [{ title: 'Move the comment above the entry', edits }] : [],
  };
});
