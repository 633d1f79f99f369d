import { basename } from 'node:path';
import { type JsonObject, lazy, linesFromStart } from '../../../system/index.ts';
import type { PastCall, PastRecord, TranscriptEnd } from '../../transcripts/format.ts';
import { readEvent } from '../event.ts';
import { isBookkeeping, parseRecord, peekAnsweredCalls, taggedText, type ToolCall } from './records.ts';

/** On the text of a reply whose tool call is in a later record, which may not be written yet. */
const CALL_FOLLOWS = '"stop_reason":"tool_use"';

export function* pastRecordsIn(path: string): Generator<PastRecord | TranscriptEnd> {
  const resultOffsets = lazy(() => findResults(path));
  let belongsToSubagent: boolean | undefined;
  let [line, end] = [0, 0];
  for (const { bytes, offset } of linesFromStart(path)) {
    [line, end] = [line + 1, offset + bytes.length];
    if (isBookkeeping(bytes) || peekAnsweredCalls(bytes).length > 0) continue;
    const record = parseRecord(bytes);
    if (!record) continue;
    const { speaker, text, calls, time, cwd, inSubagent } = record;
    belongsToSubagent ??= inSubagent;
    if (inSubagent !== belongsToSubagent) continue;

    const subagentId = inSubagent ? basename(path, '.jsonl') : undefined;
    const pastCallOf = (call: ToolCall): PastCall | [] => {
      const event = readEvent({ ...payloadOf(call), agent_id: subagentId, session_id: record.sessionId }, cwd);
      if (event?.name !== 'TaskCompleted') return event ? { event } : [];
      // The hook waits until the calls before a task's completion have their results.
      return { event, position: () => resultOffsets().get(call.id) };
    };
    yield {
      speaker: speaker === 'compaction' ? 'client' : speaker,
      text: speaker === 'person' ? asTyped(text) : text,
      signal: signalIn(text),
      goesOn: calls.length > 0 || bytes.includes(CALL_FOLLOWS),
      calls: calls.flatMap(pastCallOf),
      ...{ subagentId, line, position: offset, time, cwd },
    };
  }
  yield { position: end };
}

function signalIn(text: string): PastRecord['signal'] {
  if (text.startsWith('[Request interrupted')) return 'interruption';
  if (text.startsWith('<local-command-std')) return 'local-answer';
  return text.trimStart().startsWith('Stop hook feedback:') ? 'feedback' : undefined;
}

/** The client wraps a slash command in tags, and puts notes of its own in front of a prompt. */
function asTyped(text: string): string {
  const command = text.startsWith('<command-') ? taggedText(text, 'command-name') : undefined;
  if (command !== undefined) return `${command} ${taggedText(text, 'command-args') ?? ''}`.trim();
  return text.replace(/^(?:\s*<(system-reminder|ide_\w+)>[^]*?<\/\1>)+/, '').trim();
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
