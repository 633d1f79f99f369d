// Reads a finished transcript as the events that the hook would have got, and as it stood at each.
import { basename } from 'node:path';
import type { HookEvent, Transcript } from '../../../hook/index.ts';
import { hasContent, type JsonObject, lazy, linesFromStart } from '../../../system/index.ts';
import { readEvent } from '../event.ts';
import { transcriptAt, transcriptOf } from './open.ts';
import { type ConversationRecord, isBookkeeping, parseRecord, peekAnsweredCalls, type ToolCall } from './records.ts';

/** On the text of a reply whose tool call is in a later record, which may not be written yet. */
const CALL_FOLLOWS = '"stop_reason":"tool_use"';

export interface PastEvent {
  /** Its `cwd` is empty when the record does not say. */
  readonly event: HookEvent;
  /** Counted from 1. */
  readonly line: number;
  readonly time: string;
  /** Where the conversation began. */
  readonly projectFolder: string;
  /** As it stood at the event. */
  readonly transcript: Transcript;
}

/** A record of the conversation, in its place. */
interface PastRecord {
  readonly record: ConversationRecord;
  readonly line: number;
  readonly offset: number;
  readonly projectFolder: string;
  /** The closing message that came just before it. Only the next record shows that a message was one. */
  readonly follows: PastEvent | undefined;
}

/** The events of the agent that owns the file, oldest first. It is streamed. Throws if it cannot be read. */
export function* replay(path: string): Generator<PastEvent> {
  const resultOffsets = lazy(() => findResults(path));
  for (const past of recordsIn(path)) {
    if (past.follows) yield past.follows;
    if (!('record' in past)) return;
    for (const call of past.record.calls) {
      const event = eventOf(payloadOf(call), past.record, path);
      if (!event || !(event.task ?? event.shell ?? event.writtenPaths ?? event.pullRequestBody)) continue;
      // The hook waits until the calls before a task's completion have their results.
      yield placed(event, past, path, event.name === 'TaskCompleted' ? resultOffsets().get(call.id) : past.offset);
    }
  }
}

/** The records of the agent that owns the file, without the results of calls, and last the end of the file. */
export function* recordsIn(path: string): Generator<PastRecord | Pick<PastRecord, 'offset' | 'follows'>> {
  let closing: PastEvent | undefined;
  let projectFolder = '';
  let belongsToSubagent: boolean | undefined;
  let [line, end] = [0, 0];
  for (const { bytes, offset } of linesFromStart(path)) {
    [line, end] = [line + 1, offset + bytes.length];
    if (isBookkeeping(bytes) || peekAnsweredCalls(bytes).length > 0) continue;
    const record = parseRecord(bytes);
    if (!record) continue;
    const { speaker, text, calls, cwd, inSubagent } = record;
    belongsToSubagent ??= inSubagent;
    if (inSubagent !== belongsToSubagent) continue;
    projectFolder ||= cwd;

    const goesOn = calls.length > 0 || isInterruption(record) || bytes.includes(CALL_FOLLOWS);
    const past = { record, line, offset, projectFolder, follows: goesOn || speaker === 'agent' ? undefined : closing };
    yield past;
    if (goesOn || speaker !== 'agent') {
      closing = undefined;
    } else if (text.trim()) {
      const name = inSubagent ? 'SubagentStop' : 'Stop';
      const event = eventOf({ hook_event_name: name, last_assistant_message: text }, record, path);
      closing = event && placed(event, past, path, offset);
    }
  }
  yield { offset: end, follows: closing };
}

export function isInterruption({ text }: ConversationRecord): boolean {
  return text.startsWith('[Request interrupted');
}

function eventOf(payload: JsonObject, { inSubagent, cwd }: ConversationRecord, path: string): HookEvent | undefined {
  return readEvent({ ...payload, ...(inSubagent && { agent_id: basename(path, '.jsonl') }) }, cwd);
}

function placed(event: HookEvent, { record, line, projectFolder }: PastRecord, path: string, end?: number): PastEvent {
  return { event, line, time: record.time, projectFolder, transcript: transcriptAt(path, end) };
}

function payloadOf({ name, input }: ToolCall): JsonObject {
  const task = { task_id: input.taskId, task_subject: input.subject, task_description: input.description };
  if (name === 'TaskCreate') return { hook_event_name: 'TaskCreated', ...task };
  if (name === 'TaskUpdate' && input.status === 'completed') return { hook_event_name: 'TaskCompleted', ...task };
  return { hook_event_name: 'PreToolUse', tool_name: name, tool_input: input };
}

/** The offset of the line with each call's result, by the call's id. */
function findResults(path: string): Map<string, number> {
  const offsets = new Map<string, number>();
  for (const { bytes, offset } of linesFromStart(path)) {
    for (const id of peekAnsweredCalls(bytes)) offsets.set(id, offset);
  }
  return offsets;
}

/** A transcript from a file, as it stood at `end` bytes, or from records, with the folders where it begins and ends. */
export function pastTranscript(source: string | readonly JsonObject[], end?: number) {
  const transcript = typeof source === 'string' ? transcriptAt(source, end) : transcriptOf(source);
  return {
    transcript,
    projectFolder: typeof source === 'string' ? startFolderOf(source) : firstFolder([...transcript.lines()].reverse()),
    cwd: firstFolder(transcript.lines()),
  };
}

/** Where the agent of a transcript began. Undefined when the file holds no conversation, and empty when it does not say. */
export function startFolderOf(path: string): string | undefined {
  function* lines() {
    for (const { bytes } of linesFromStart(path)) yield bytes;
  }
  return hasContent(path) ? firstFolder(lines()) : undefined;
}

function firstFolder(lines: Iterable<Buffer>): string | undefined {
  let folder: string | undefined;
  for (const line of lines) {
    folder = parseRecord(line)?.cwd ?? folder;
    if (folder) break;
  }
  return folder;
}
