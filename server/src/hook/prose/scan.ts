import type { EntrySet, Hit } from '../../packs/index.ts';
import { type Passage, textOf } from './passage.ts';

/** Words that a pack entry matched, and the passage that it matched them in. */
export interface Found<Within extends Passage = Passage> extends Passage {
  readonly entry: Hit['entry'];
  readonly within: Within;
}

const BATCH_CHARACTERS = 32_000;

/**
 * The hits of a set in some passages, in order. To an entry, each passage is a line of its own.
 * Passages are searched many at a time, and no further than the caller reads.
 */
export function* scan<Within extends Passage>(
  set: EntrySet,
  passages: readonly Within[],
  view: (passage: Passage) => string = textOf,
): Generator<Found<Within>> {
  for (const batch of batchesOf(passages, ({ start, end }) => end - start)) {
    const hits = set.findAll(batch.map(view).join('\n')).values();
    let hit = hits.next().value;
    let offset = 0;
    for (const within of batch) {
      const shift = within.start - offset;
      offset += within.end - within.start + 1;
      for (; hit && hit.start < offset; hit = hits.next().value) {
        yield { line: within.line, start: hit.start + shift, end: hit.end + shift, entry: hit.entry, within };
      }
    }
  }
}

export function first<Item>(items: Iterable<Item>, test: (item: Item) => boolean = () => true): Item | undefined {
  for (const item of items) if (test(item)) return item;
  return undefined;
}

/** The items in order, in batches of a size that is quick to search. */
export function* batchesOf<Item>(items: readonly Item[], lengthOf: (item: Item) => number): Generator<Item[]> {
  let batch: Item[] = [];
  let size = 0;
  for (const item of items) {
    batch.push(item);
    size += lengthOf(item);
    if (size < BATCH_CHARACTERS) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield batch;
}

/** The last of a repeated statement is the one that stands: "fails, passes, fails" ends on a failure. */
export function lastOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  const isNew = (item: Item) => seen.size < seen.add(keyOf(item)).size;
  return items.toReversed().filter(isNew).reverse();
}
