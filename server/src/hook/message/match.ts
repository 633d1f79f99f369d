// Searches passages with pack entries, and turns a match into the words that a block quotes.
import type { EntrySet, Hit } from '../../packs/index.ts';
import { quote, type Span } from '../../system/index.ts';
import type { TriggerEntry } from '../rule.ts';
import { locate } from './markdown.ts';
import { around, type Passage, textOf, writtenOf } from './passage.ts';

/** Words that a pack entry matched, and the passage that it matched them in. */
export interface Match<Within extends Passage = Passage> extends Passage {
  readonly entry: Hit['entry'];
  readonly within: Within;
}

/** A match as plain text, with its offsets in the whole message. */
export interface MessageExcerpt extends Span {
  readonly text: string;
  /** The clause that contains the words, without its Markdown. It is what a block quotes. */
  readonly clause: string;
  readonly entry: TriggerEntry;
}

const BATCH_CHARACTERS = 32_000;

const QUOTED_CHARACTERS = 120;
const LEAD_CHARACTERS = 40;

/**
 * The matches of a set in some passages, in order. To an entry, each passage is a line of its own.
 * Passages are searched many at a time, and no further than the caller reads.
 */
export function* scan<Within extends Passage>(
  set: EntrySet,
  passages: readonly Within[],
  view: (passage: Passage) => string = textOf,
): Generator<Match<Within>> {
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

export function excerptOf(match: Match, clause: Passage = match.within): MessageExcerpt {
  const { line, entry } = match;
  return { ...locate(line, match), text: writtenOf(match), clause: writtenOf(around(match, clause)), entry };
}

/** The clause in quotation marks. A long one loses its start before it loses the words themselves. */
export function quoteOf({ clause, text }: MessageExcerpt): string {
  const start = clause.indexOf(text);
  const isCutOff = start + text.length >= QUOTED_CHARACTERS && start > LEAD_CHARACTERS;
  const shown = isCutOff ? `…${clause.slice(clause.lastIndexOf(' ', start - LEAD_CHARACTERS) + 1)}` : clause;
  return quote(shown, QUOTED_CHARACTERS);
}

export function first<Item>(items: Iterable<Item>, test: (item: Item) => boolean = () => true): Item | undefined {
  for (const item of items) if (test(item)) return item;
  return undefined;
}

/** Like `filter`, but it reads no further than its caller does. */
export function* where<Item>(items: Iterable<Item>, test: (item: Item) => boolean): Generator<Item> {
  for (const item of items) if (test(item)) yield item;
}

export function take<Item>(items: Iterable<Item>, most: number): Item[] {
  const taken: Item[] = [];
  if (most > 0) first(items, (item) => taken.push(item) >= most);
  return taken;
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
