import { printable, shorten } from '../system/index.ts';

/** A user's text as inline code, in which no link, image or HTML can come alive. */
export function inlineCode(text: string, limit = 200): string {
  const shown = printable(shorten(text, limit));
  if (shown === '') return '*(empty)*';
  const longestRun = Math.max(0, ...Array.from(shown.matchAll(/`+/g), ([run]) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  // Markdown strips one space from each end, unless there is nothing else.
  const padding = /^[` ]|[` ]$/.test(shown) && shown.trim() !== '' ? ' ' : '';
  return fence + padding + shown + padding + fence;
}
