import type { EntrySet, Hit } from '../../packs/entry-set.ts';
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
  for (const batch of batchesOf(passages)) {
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

function* batchesOf<Within extends Passage>(passages: readonly Within[]): Generator<Within[]> {
  let batch: Within[] = [];
  let size = 0;
  for (const passage of passages) {
    batch.push(passage);
    size += passage.end - passage.start;
    if (size < BATCH_CHARACTERS) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield batch;
}
