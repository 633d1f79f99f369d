import { basename } from 'node:path';
import { type HookEvent, type Moment, readEvent } from '../hook/index.ts';
import type { JsonObject } from '../system/index.ts';

/** The event that Claude Code would have sent at a moment. Undefined for a tool that the hook is not called for. */
export function eventAt(moment: Moment, transcriptPath: string): HookEvent | undefined {
  const agent = moment.inSubagent && { agent_id: basename(transcriptPath, '.jsonl') };
  const event = readEvent({ ...payloadAt(moment), ...agent }, moment.cwd);
  return event?.name === 'PreToolUse' && !event.shell && !event.writtenPaths ? undefined : event;
}

function payloadAt(moment: Moment): JsonObject {
  if (moment.kind === 'closing') {
    return { hook_event_name: moment.inSubagent ? 'SubagentStop' : 'Stop', last_assistant_message: moment.message };
  }
  const { name, input } = moment;
  const task = { task_id: input.taskId, task_subject: input.subject, task_description: input.description };
  if (name === 'TaskCreate') return { hook_event_name: 'TaskCreated', ...task };
  if (name === 'TaskUpdate' && input.status === 'completed') return { hook_event_name: 'TaskCompleted', ...task };
  return { hook_event_name: 'PreToolUse', tool_name: name, tool_input: input };
}
