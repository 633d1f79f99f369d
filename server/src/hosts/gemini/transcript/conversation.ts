import { basename } from 'node:path';
import { asArray, asObject, asString, lazy, placedLinesFromEnd } from '../../../system/index.ts';
import type { ItemSource } from '../../transcripts/item-entries.ts';
import { asOneTurn, type Item } from '../../transcripts/items.ts';
import { readDocument } from '../../transcripts/json-document.ts';
import { jsonLineOf } from '../../transcripts/json-lines.ts';
import { followsCopies, itemsOfMessage } from './messages.ts';
import { headerOf, subagentsOf } from './session-file.ts';

/** These lines amend what the model is sent, as when old output is dropped. What happened stays as it was. */
const AMENDMENT = /^\{"\$(?:set|patch)"/;

/** The items of a session in `folder`. Of JSONL, only those in its first `end` bytes. */
export function sourceOf(path: string, folder: string, end?: number): ItemSource {
  const header = headerOf(path);
  const items = header?.isDocument
    ? lazy(() => itemsOfDocument(path, folder).reverse())
    : () => itemsFromEnd(path, folder, end);
  return header?.isOfSubagent ? () => asOneTurn(items()) : items;
}

export function subagentSourceOf(parent: string, id: string, folder: string): ItemSource | undefined {
  const path = subagentsOf(parent).find((each) => agentIdOf(each) === id);
  return path === undefined ? undefined : sourceOf(path, folder);
}

export function agentIdOf(path: string): string {
  return basename(path).replace(/\.jsonl?$/, '');
}

/** Oldest first. */
export function itemsOfDocument(path: string, folder: string): Item[] {
  const messages = asArray(readDocument(path).messages).map(asObject);
  return messages.flatMap((message) => itemsOfMessage(message, () => message, folder));
}

export function isAmendment(line: Buffer): boolean {
  return AMENDMENT.test(line.toString('latin1', 0, 16));
}

/** A message is written again whenever it changes, so the first version met is the one that counts. */
function* itemsFromEnd(path: string, folder: string, end: number | undefined): Generator<Item> {
  const seen = new Set<string>();
  let rewoundTo: string | undefined;
  let isInCopy = false;
  for (const placed of placedLinesFromEnd(path, end)) {
    if (isAmendment(placed.bytes)) continue;
    const { record, again } = jsonLineOf(path, placed);
    rewoundTo ??= asString(record.$rewindTo);
    const id = asString(record.id);
    if (id === undefined || seen.has(id)) continue;
    seen.add(id);
    if (rewoundTo !== undefined) {
      if (id === rewoundTo) rewoundTo = undefined;
      continue;
    }
    isInCopy = followsCopies(record) ?? isInCopy;
    if (!isInCopy) yield* itemsOfMessage(record, again, folder).reverse();
  }
}
