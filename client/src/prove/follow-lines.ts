import { diffArrays } from 'diff';

/** Where a line is now, counted from 1. For one that was deleted, it is where it stood. */
export type LineFollower = (line: number) => { readonly line: number; readonly deleted: boolean };

// Comparing takes time with the square of this. A file that differs by more is as good as new.
const MOST_EDITS = 1000;

export const UNMOVED: LineFollower = (line) => ({ line, deleted: false });

/** Compares texts instead of adding up edits, so it also follows a closed file, an undo and a checkout. */
export function followLines(before: string, after: string): LineFollower {
  const parts = diffArrays(linesOf(before), linesOf(after), { maxEditLength: MOST_EDITS });
  if (!parts) return UNMOVED;
  const places: ReturnType<LineFollower>[] = [];
  let next = 1;
  for (const [index, { added, removed, count }] of parts.entries()) {
    const following = parts[index + 1];
    const replacements = following?.added ? following.count : 0;
    for (let offset = 0; offset < count && !added; offset++) {
      const step = removed ? Math.min(offset, Math.max(0, replacements - 1)) : offset;
      places.push({ line: next + step, deleted: removed && replacements === 0 });
    }
    if (!removed) next += count;
  }
  return (line) => places[line - 1] ?? { line: next - 1, deleted: false };
}

/** A line that was only indented is the same line. */
function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}
