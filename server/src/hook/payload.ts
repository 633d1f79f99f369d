import { asArray, asObject, asString, type JsonObject } from '../system/index.ts';
import { EVENT_NAMES, type EventName, type HookEvent, type Host, type AgentTask, type TraceEvidence } from './event.ts';
import { readToolCall } from './tool-call.ts';

/** Reads what a host sent. An event that is none of our business gives `undefined`. */
export function readEvent(payload: JsonObject, fallbackCwd: string): HookEvent | undefined {
  const name = eventNameOf(payload);
  // Claude Code's own helpers, such as the one that compacts, have an empty type and take no feedback.
  if (name === undefined || (name === 'SubagentStop' && payload.agent_type === '')) return undefined;

  const host = hostOf(payload);
  const isClaudeCode = host === 'claude-code';
  // The other hosts declare their transcript formats unstable.
  const transcriptAt = (path: unknown) => (isClaudeCode && asString(path)) || undefined;
  const agentId = asString(payload.agent_id);
  const isTask = name === 'TaskCreated' || name === 'TaskCompleted';
  return {
    name,
    host,
    cwd: asString(payload.cwd) || asString(asArray(payload.workspace_roots)[0]) || fallbackCwd,
    message: name === 'TaskCompleted' ? taskResultOf(payload) : (asString(payload.last_assistant_message) ?? ''),
    sessionId: asString(payload.session_id ?? payload.sessionId ?? payload.conversation_id),
    promptId: asString(payload.prompt_id),
    permissionMode: isClaudeCode ? asString(payload.permission_mode) : undefined,
    transcriptPath: transcriptAt(payload.transcript_path),
    subagent: agentId ? { id: agentId, transcriptPath: transcriptAt(payload.agent_transcript_path) } : undefined,
    stopHookActive: stopHookActiveIn(payload) ?? (isClaudeCode ? false : undefined),
    backgroundWork: asArray(payload.background_tasks).some((task) => asObject(task).status === 'running'),
    task: isTask ? taskOf(payload) : undefined,
    traceEvidence: traceEvidenceOf(payload),
    ...readToolCall(payload, host),
  };
}

function eventNameOf(payload: JsonObject): EventName | undefined {
  const sent = asString(payload.hook_event_name ?? payload.hookEventName)?.toLowerCase();
  if (sent === undefined && 'toolName' in payload) return 'toolResult' in payload ? 'PostToolUse' : 'PreToolUse';
  return EVENT_NAMES.find((name) => name.toLowerCase() === sent);
}

function hostOf(payload: JsonObject): Host {
  if ('prompt_id' in payload) return 'claude-code';
  if ('cursor_version' in payload || /^[a-z]/.test(asString(payload.hook_event_name) ?? '')) return 'cursor';
  return 'timestamp' in payload || 'hookEventName' in payload || 'toolName' in payload ? 'copilot' : 'claude-code';
}

function stopHookActiveIn({ stop_hook_active: active, loop_count: loops }: JsonObject): boolean | undefined {
  if (typeof loops === 'number') return loops > 0;
  return active === undefined ? undefined : active === true || active === 'true';
}

// Claude Code sends `task_subject` and `task_description`. The other fields are the ones that no-vibes reads.
function taskOf(payload: JsonObject): AgentTask {
  const task = asObject(payload.task);
  const input = asObject(payload.tool_input);
  const id = payload.task_id ?? task.id;
  return {
    id: typeof id === 'number' ? String(id) : asString(id),
    text: linesOf([
      ...fields(payload, 'task_subject', 'task_description'),
      ...fields(task, 'title', 'description', 'prompt', 'instructions'),
      ...fields(payload, 'task_input', 'prompt', 'description', 'message'),
      ...fields(input, 'description', 'prompt', 'input'),
      ...asArray(input.tasks).flatMap((item) => fields(asObject(item), 'title', 'description', 'prompt')),
    ]),
    inTeam: Boolean(payload.team_name) || Boolean(payload.teammate_name),
  };
}

function taskResultOf(payload: JsonObject): string {
  return linesOf([
    ...fields(asObject(payload.task), 'result', 'summary'),
    ...fields(payload, 'task_result', 'result', 'summary', 'last_assistant_message', 'assistant_message'),
    ...fields(payload, 'message', 'output'),
    ...fields(asObject(payload.tool_response), 'content', 'result'),
  ]);
}

function traceEvidenceOf({ trace_evidence: trace }: JsonObject): TraceEvidence | undefined {
  if (!trace) return undefined;
  const { commands_run: commands, files_changed: files } = asObject(trace);
  return { commandsRun: textsIn(asArray(commands)), filesChanged: textsIn(asArray(files)) };
}

function fields(object: JsonObject, ...keys: string[]): unknown[] {
  return keys.map((key) => object[key]);
}

function textsIn(values: readonly unknown[]): string[] {
  return values.filter((value): value is string => typeof value === 'string' && value.trim() !== '');
}

/** A value may also be a list of texts or of content blocks. */
function linesOf(values: readonly unknown[]): string {
  return textsIn(values.flat().map((value) => asObject(value).text ?? value)).join('\n');
}
