import type { EntrySet } from '../packs/entry-set.ts';
import type { PackEntry } from '../packs/entry.ts';

interface Line {
  readonly text: string;
}

// One search for many lines is far cheaper than one each, and a batch this small stays well within the time limit.
const BATCH_CHARACTERS = 16_384;

/** Tries entries on many lines. It remembers the entries that ran out of time, and does not try them again. */
export class LineSearch {
  readonly undecided = new Set<PackEntry>();

  /** The first entry that matches any of the lines, with that line. */
  first<L extends Line>(entries: EntrySet, lines: readonly L[]): { entry: PackEntry; line: L } | undefined {
    if (entries.entries.length === 0) return undefined;
    for (const batch of batchesOf(lines)) {
      const usable = entries.where((entry) => !this.undecided.has(entry));
      const hit = usable.find(textOf(batch), (entry) => this.undecided.add(entry));
      const [line] = hit ? linesAt(batch, [hit.start]) : [];
      if (hit && line) return { entry: hit.entry, line };
    }
    return undefined;
  }
}

/** Every line that some entry matches. An entry that runs out of time matches none. */
export function linesMatching<L extends Line>(entries: EntrySet, lines: readonly L[]): L[] {
  if (entries.entries.length === 0) return [];
  return batchesOf(lines).flatMap((batch) =>
    linesAt(
      batch,
      entries.findAll(textOf(batch)).map(({ start }) => start),
    ),
  );
}

function batchesOf<L extends Line>(lines: readonly L[]): L[][] {
  const batches: L[][] = [];
  let size = Infinity;
  for (const line of lines) {
    size += line.text.length + 1;
    if (size > BATCH_CHARACTERS) {
      batches.push([]);
      size = line.text.length;
    }
    batches.at(-1)?.push(line);
  }
  return batches;
}

function textOf(batch: readonly Line[]): string {
  return batch.map(({ text }) => text).join('\n');
}

/** The lines that hold these offsets of the batch's text, which must be in order. */
function linesAt<L extends Line>(batch: readonly L[], offsets: readonly number[]): L[] {
  let end = 0;
  let next = 0;
  return batch.filter(({ text }) => {
    const first = next;
    end += text.length + 1;
    while ((offsets[next] ?? Infinity) < end) next++;
    return next > first;
  });
}
