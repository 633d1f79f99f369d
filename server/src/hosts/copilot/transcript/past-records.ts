import { linesFromStart } from '../../../system/index.ts';
import type { PastRecord, TranscriptEnd } from '../../transcripts/format.ts';
import { recordOfItem } from '../../transcripts/item-records.ts';
import { jsonLineOf } from '../../transcripts/json-lines.ts';
import { itemOfCall, startsCall } from './calls.ts';
import { itemOfNotification } from './conversation.ts';
import { eventOf, folderOf, isBookkeeping, type SessionEvent, speechOf } from './events.ts';

interface PlacedEvent {
  readonly event: SessionEvent;
  /** Counted from 1. */
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

export function* pastRecordsIn(path: string, subagentId: string | undefined): Generator<PastRecord | TranscriptEnd> {
  let [cwd, position] = ['', 0];
  for (const { event, line, start, end } of eventsIn(path)) {
    [cwd, position] = [folderOf(event) ?? cwd, end];
    if (event.agentId !== subagentId) continue;
    const item = startsCall(event)
      ? itemOfCall(event, undefined, cwd)
      : (speechOf(event, cwd) ?? itemOfNotification(event));
    if (item) yield recordOfItem(item, { line, position: start, subagentId }, end);
  }
  yield { position };
}

/** Oldest first. Only the lines that hold `word` are parsed. */
export function* eventsIn(path: string, word = ''): Generator<PlacedEvent> {
  let line = 0;
  for (const placed of linesFromStart(path)) {
    line++;
    const { bytes, offset } = placed;
    if (isBookkeeping(bytes) || !bytes.includes(word)) continue;
    yield { event: eventOf(jsonLineOf(path, placed).record), line, start: offset, end: offset + bytes.length };
  }
}
