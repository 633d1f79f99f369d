import type { EntrySet, PackEntry } from '../packs/index.ts';

interface Searchable {
  readonly text: string;
}

// One search for many lines is far cheaper than one each, and a batch this small stays well within the time limit.
const BATCH_CHARACTERS = 16_384;

/** Tries entries on many lines. It remembers the entries that ran out of time, and does not try them again. */
export class LineSearch {
  readonly undecided = new Set<PackEntry>();

  /** The first entry that matches any of the lines, with that line. */
  first<L extends Searchable>(entries: EntrySet, lines: readonly L[]): { entry: PackEntry; line: L } | undefined {
    if (entries.entries.length === 0) return undefined;
    for (const batch of batchesOf(lines)) {
      const usable = this.undecided.size === 0 ? entries : entries.where((entry) => !this.undecided.has(entry));
      const hit = usable.find(textOf(batch), (entry) => this.undecided.add(entry));
      const line = hit && lineFinder(batch)(hit.start);
      if (hit && line) return { entry: hit.entry, line };
    }
    return undefined;
  }
}

/** An entry for each line that has one. An entry that runs out of time matches none. */
export function entriesByLine(entries: EntrySet, lines: readonly string[]): Map<string, PackEntry> {
  const found = new Map<string, PackEntry>();
  if (entries.entries.length === 0) return found;
  for (const batch of batchesOf(lines.map((text) => ({ text })))) {
    const lineAt = lineFinder(batch);
    for (const { start, entry } of entries.findAll(textOf(batch))) {
      const line = lineAt(start);
      if (line && !found.has(line.text)) found.set(line.text, entry);
    }
  }
  return found;
}

/** Lines that repeat are tried once. */
function batchesOf<L extends Searchable>(lines: readonly L[]): L[][] {
  const seen = new Set<string>();
  const batches: L[][] = [];
  let size = Infinity;
  for (const line of lines) {
    if (seen.has(line.text)) continue;
    seen.add(line.text);
    size += line.text.length + 1;
    if (size > BATCH_CHARACTERS) {
      batches.push([]);
      size = line.text.length;
    }
    batches.at(-1)?.push(line);
  }
  return batches;
}

function textOf(batch: readonly Searchable[]): string {
  return batch.map(({ text }) => text).join('\n');
}

/** Finds the line at each offset of the batch's text. The offsets must come in order. */
function lineFinder<L extends Searchable>(batch: readonly L[]): (offset: number) => L | undefined {
  let index = 0;
  let start = 0;
  return (offset) => {
    for (let line; (line = batch[index]) && offset > start + line.text.length; index++) start += line.text.length + 1;
    return batch[index];
  };
}
