import { asObject, asString, type JsonObject, linesFromStart } from '../../../system/index.ts';
import type { PastRecord, TranscriptEnd } from '../../transcripts/format.ts';
import { recordOfItem } from '../../transcripts/item-records.ts';
import type { Item } from '../../transcripts/items.ts';
import { jsonLineOf } from '../../transcripts/json-lines.ts';
import { isAmendment } from './conversation.ts';
import { followsCopies, itemsOfMessage } from './messages.ts';

/** The records of a JSONL file. What was rewound later is among them, since the hook saw it. */
export function* pastRecordsIn(
  path: string,
  folder: string,
  subagentId?: string,
): Generator<PastRecord | TranscriptEnd> {
  const itemCounts = new Map<string, number>();
  // Whether these are copies shows only at the next reply.
  const held: PastRecord[] = [];
  let [line, end] = [0, 0];
  for (const placed of linesFromStart(path)) {
    [line, end] = [line + 1, placed.offset + placed.bytes.length];
    if (isAmendment(placed.bytes)) continue;
    const { record: message, again } = jsonLineOf(path, placed);
    const id = asString(message.id);
    if (id === undefined) continue;
    const areCopies = followsCopies(message);
    const earlier = areCopies === undefined ? [] : held.splice(0);
    if (!areCopies) yield* earlier;
    // A reply is written again with each call that is added to it.
    const items = itemsOfMessage(message, again, folder);
    const place = { line, position: placed.offset, subagentId };
    const records = items.slice(itemCounts.get(id)).map((item) => recordOfItem(reportOr(item), place, end));
    itemCounts.set(id, items.length);
    if (message.type === 'gemini') yield* records;
    else held.push(...records);
  }
  yield* held;
  yield { position: end };
}

/** A subagent closes its work with a call that holds its report. */
export function reportOr(item: Item): Item {
  if (item.kind !== 'tool' || item.name !== 'complete_task') return item;
  return { kind: 'remark', text: textsIn(item.input).join('\n'), time: item.time, cwd: item.cwd };
}

function textsIn(value: JsonObject): string[] {
  return Object.values(value)
    .flat()
    .flatMap((each) => asString(each) ?? textsIn(asObject(each)));
}
