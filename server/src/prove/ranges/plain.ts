// Ranges of a file that no grammar reads. They go by lines, and can only be undone.
import { diffArrays } from 'diff';
import type { Packs } from '../../packs/index.ts';
import { applyEdits, lineBreakOf } from '../../system/index.ts';
import { codeLinesOf, findIn } from '../../tools/index.ts';
import type { ChangedRange, EditedFile } from './range.ts';

/** Lines that took the place of others, from `line` of the new text on. */
export interface Hunk {
  readonly line: number;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

export function hunksOf(before: string, after: string): Hunk[] {
  const hunks: { line: number; removed: string[]; added: string[] }[] = [];
  let line = 1;
  let isOpen = false;
  for (const { added, removed, value } of diffArrays(linesOf(before), linesOf(after))) {
    if ((added || removed) && !isOpen) hunks.push({ line, removed: [], added: [] });
    isOpen = added || removed;
    const hunk = hunks.at(-1);
    if (hunk && isOpen) hunk[added ? 'added' : 'removed'] = value;
    if (!removed) line += value.length;
  }
  return hunks;
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/^\ufeff|(\r\n?|\n)$/g, '').split(/\r\n?|\n/);
}

export function findPlainRanges(path: string, before: string | undefined, text: string, packs: Packs): ChangedRange[] {
  const file: EditedFile = { path, text, edited: (edits) => applyEdits(text, edits) };
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const lineBreak = lineBreakOf(text);
  const codeOf = (lines: readonly string[]) =>
    codeLinesOf(lines.join('\n'))
      .map((line) => line.trim())
      .filter((line) => !findIn(packs, 'import_line', line) && !findIn(packs, 'debug_line', line))
      .join('')
      .replace(/\s+/g, '');

  const hunks = hunksOf(before ?? '', text).filter(({ removed, added }) => codeOf(removed) !== codeOf(added));
  const undos = hunks.map(({ line, removed, added }) => {
    const [start = text.length, end = text.length] = [starts[line - 1], starts[line - 1 + added.length]];
    return { span: { start, end }, text: removed.map((old) => old + lineBreak).join('') };
  });
  const undoFunction = { file, edits: undos, removesFile: before === undefined };
  return hunks.map(({ line, added }, index) => ({
    file: path,
    line: Math.min(line, starts.length),
    endLine: Math.min(line + Math.max(0, added.length - 1), starts.length),
    span: undos[index]?.span ?? { start: 0, end: 0 },
    function: undefined,
    isNew: before === undefined,
    isRemoval: added.length === 0,
    undo: { ...undoFunction, edits: undos.slice(index, index + 1) },
    undoFunction,
    mutants: undefined,
    stop: undefined,
  }));
}

/** Where a line of the old text is in the new one or, if it is gone, where it stood. */
export function lineAfterChange(oldLine: number, before: string, after: string): number {
  let shift = 0;
  for (const { line, removed, added } of hunksOf(before, after)) {
    if (oldLine + shift < line) break;
    if (oldLine + shift < line + removed.length) return Math.max(1, Math.min(line, linesOf(after).length));
    shift += added.length - removed.length;
  }
  return oldLine + shift;
}
