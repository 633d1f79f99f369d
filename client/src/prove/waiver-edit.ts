/** Text to insert at an offset of a file. */
export interface Insertion {
  readonly offset: number;
  readonly text: string;
}

/** Puts a comment on a line of its own above line `wanted`, counted from 0, or at the end if there is no such line. */
export function commentAbove(text: string, wanted: number, comment: string): Insertion {
  const lines = text.split(/(?<=\n)/);
  if (wanted >= lines.length) return { offset: text.length, text: `${/[^\n]$/.test(text) ? '\n' : ''}${comment}\n` };

  // A comment must not part a line from a directive above it, such as eslint-disable-next-line, or from its own start.
  const marker = comment.slice(0, comment.indexOf(' '));
  const isJoinedToNext = (line: string) => line.trimStart().startsWith(marker) || line.trimEnd().endsWith('\\');
  const first =
    lines.slice(0, marker === '//' ? outOfJsx(lines, wanted) : wanted).findLastIndex((line) => !isJoinedToNext(line)) +
    1;
  // `#!` works only on the first line.
  const offset = lines.slice(0, first === 0 && text.startsWith('#!') ? 1 : first).join('').length;
  const indent = /^[ \t]*(?=\S)/m.exec(text.slice(offset))?.[0] ?? '';
  return { offset, text: `${indent}${comment}\n` };
}

/** Between JSX tags a comment would be text of the page, so this gives the line on which the outermost element starts. */
function outOfJsx(lines: readonly string[], index: number): number {
  const indentOf = (line = '') => line.search(/\S|$/);
  const depth = indentOf(lines[index]);
  const isOuter = (line: string) => line.trim() !== '' && indentOf(line) < depth;
  const above = lines.slice(0, index);
  if (!/(?<!=)>\s*$/.test(above.findLast(isOuter) ?? '')) return index;
  // A tag with many attributes ends on a later line than it starts.
  const start = above.findLastIndex((line) => isOuter(line) && line.includes('<'));
  return start < 0 ? index : outOfJsx(lines, start);
}
