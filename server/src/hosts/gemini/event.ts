import { resolve } from 'node:path';
import type { EventName, HookEvent } from '../../hook/index.ts';
import { asObject, asString, type JsonObject } from '../../system/index.ts';
import { pullRequestCall, shellCall } from '../common.ts';

/** Gemini's name for each of our events. A subagent ends with a tool call, and fires no event of its own. */
export const GEMINI_EVENTS: Partial<Record<EventName, string>> = {
  SessionStart: 'SessionStart',
  UserPromptSubmit: 'BeforeAgent',
  PreToolUse: 'BeforeTool',
  PostToolUse: 'AfterTool',
  Stop: 'AfterAgent',
};

export const SHELL_TOOL = 'run_shell_command';
export const WRITE_TOOLS = ['write_file', 'replace'];
export const REPORT_TOOL = 'complete_task';

export function readEvent(payload: JsonObject, fallbackCwd: string): HookEvent | undefined {
  const names = Object.keys(GEMINI_EVENTS) as EventName[];
  const name = names.find((each) => GEMINI_EVENTS[each] === payload.hook_event_name);
  if (name === undefined) return undefined;
  const event = {
    name,
    cwd: asString(payload.cwd) || fallbackCwd,
    // `prompt_response` is all the text of the turn, with the messages that were blocked.
    message: '',
    sessionId: asString(payload.session_id),
    promptId: asString(payload.prompt),
    transcriptPath: asString(payload.transcript_path) || undefined,
    // A question ends a headless client mid-turn, and nothing tells whether it is one.
    canAsk: false,
  };

  const tool = asString(payload.tool_name) ?? '';
  const input = asObject(payload.tool_input);
  if (tool === REPORT_TOOL && name === 'PreToolUse') {
    const message = asString(asObject(input.result).response) ?? asString(input.result);
    return message ? { ...event, name: 'SubagentStop', message, subagent: { id: '' } } : undefined;
  }
  if (tool === SHELL_TOOL) {
    const folder = asString(input.dir_path);
    return { ...event, ...(folder && { cwd: resolve(event.cwd, folder) }), ...shellCall(asString(input.command)) };
  }
  const path = WRITE_TOOLS.includes(tool) ? asString(input.file_path) : undefined;
  return { ...event, ...(path ? { writtenPaths: [path] } : pullRequestCall(tool, input)) };
}
