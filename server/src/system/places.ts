import { lastIndexAtOrBefore } from './lists.ts';
import type { Span } from './text.ts';

/** Counted from 1, as people and compilers do. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

/** Returns a function from an offset in `text` to its line and column. A BOM takes no column. */
export function placeFinder(text: string): (offset: number) => Place {
  const starts = [
    text.startsWith('\ufeff') ? 1 : 0,
    ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length),
  ];
  return (offset) => {
    const index = lastIndexAtOrBefore(starts, offset, (start) => start);
    return { line: Math.max(0, index) + 1, column: offset - (starts[index] ?? offset) + 1 };
  };
}

/** The line that holds `offset`, without its line break and without a BOM. */
export function lineAt(text: string, offset: number): Span {
  let start = offset;
  let end = offset;
  while (start > 0 && !isBreak(text[start - 1])) start--;
  while (end < text.length && !isBreak(text[end])) end++;
  return { start: start === 0 && text.startsWith('\ufeff') ? 1 : start, end };
}

/** Every line that `span` touches, with the last one's line break: what to delete to remove them. */
export function wholeLines(text: string, span: Span): Span {
  const { end } = lineAt(text, span.end);
  const breakLength = text.startsWith('\r\n', end) ? 2 : 1;
  return { start: lineAt(text, span.start).start, end: Math.min(text.length, end + breakLength) };
}

/** The line break that an edit of `text` should write. */
export function lineBreakOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

function isBreak(character: string | undefined): boolean {
  return character === '\n' || character === '\r';
}
