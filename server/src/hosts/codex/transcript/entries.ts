import type { TranscriptEntry } from '../../../hook/index.ts';
import { asString } from '../../../system/index.ts';
import { delegationOf, entriesOfCall, entriesOfEnd, type Reading } from './calls.ts';
import type { Header } from './header.ts';
import { LaterRecords } from './later.ts';
import { parseRecord, type RolloutRecord } from './records.ts';
import { readReply } from './replies.ts';
import { entriesOfScript } from './script-entries.ts';

export interface RolloutLine {
  readonly bytes: Buffer;
  readonly again: () => Buffer;
}

/** The entries in a rollout's lines, both last first. */
export function* entriesIn(lines: Iterable<RolloutLine>, header: Header): Generator<TranscriptEntry> {
  const reading = { header, later: new LaterRecords() };
  for (const { bytes, again } of lines) {
    const record = parseRecord(bytes);
    if (record) yield* entriesOfRecord(record, () => parseRecord(again()), reading);
  }
  yield* endsSince(new Date(0).toISOString(), reading);
}

function entriesOfRecord(
  record: RolloutRecord,
  again: () => RolloutRecord | undefined,
  reading: Reading,
): TranscriptEntry[] {
  const { header, later } = reading;
  const { time } = record;
  switch (record.kind) {
    case 'prompt':
    case 'remark':
    case 'summary': {
      // All of a subagent's work lies within one turn of its parent.
      if (header.owner !== 'main') return [];
      const words = { kind: record.kind, text: record.text, time, cwd: '' };
      if (record.kind !== 'prompt') return [words];
      const entries = [...endsSince(time, reading), words];
      later.added.clear();
      return entries;
    }
    case 'output':
      later.outputs.set(record.id, partsIn(again));
      return [];
    case 'command':
    case 'mcp':
    case 'patch': {
      const end = { ...record, output: '', readOutput: outputIn(again) };
      if (end.kind === 'command' && end.isUsers) return entriesOfEnd(end, time, reading);
      later.ends.set(end.id, end);
      return [];
    }
    case 'agent':
      return [delegationOf(record, time)];
    case 'call': {
      const { parts, end } = later.take(record.id);
      const cellId = asString(record.input.cell_id);
      if (record.name === 'exec') return entriesOfScript(record.text ?? '', parts, time, reading);
      if (end) return entriesOfEnd(end, time, reading);
      if (cellId === undefined) return entriesOfCall(record, () => readReply(parts()?.join('\n')), time, reading);
      later.waits.push({ cellId, parts });
      return [];
    }
    default:
      return [];
  }
}

function endsSince(time: string, reading: Reading): TranscriptEntry[] {
  const ends = reading.later.takeStartedSince(time).reverse();
  return ends.flatMap((end) => entriesOfEnd(end, time, reading));
}

// These two are made apart from the record, which a closure beside it would keep in memory.
function partsIn(again: () => RolloutRecord | undefined) {
  return () => {
    const record = again();
    return record?.kind === 'output' ? record.parts : undefined;
  };
}

function outputIn(again: () => RolloutRecord | undefined) {
  return () => {
    const record = again();
    return record && 'output' in record ? record.output : '';
  };
}
