import { type AgentTask, EVENT_NAMES, type HookEvent } from '../../hook/index.ts';
import { asArray, asObject, asString, type JsonObject, parseJsonObject } from '../../system/index.ts';
import { shellCall } from '../common.ts';
import { patchedPaths } from '../patch.ts';

const MODES_THAT_ASK = ['default', 'acceptEdits', 'plan', 'auto'];

/** Claude Code's names, which the installer's matchers use. Copilot CLI and Cursor map theirs to them. */
export const SHELL_TOOLS = ['Bash', 'PowerShell', 'Monitor'];
export const WRITE_TOOLS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];
/** GitHub's MCP server and GitLab's, under whatever name they were added. */
export const PULL_REQUEST_TOOLS = /^mcp__.*(create|update)_(pull|merge)_request$/;

// VS Code ignores matchers and sends every tool, so a tool that is not listed here must pass untouched.
const OTHER_SHELL_TOOLS = ['Shell', 'run_in_terminal', 'runTerminalCommand'];
const OTHER_WRITE_TOOLS = [
  'create',
  'create_file',
  'edit_files',
  'edit_notebook_file',
  'insert_edit_into_file',
  'replace_string_in_file',
  'multi_replace_string_in_file',
  'str_replace',
  'str_replace_editor',
  'apply_patch',
  'delete',
  'delete_file',
];

const PATH_FIELDS = ['file_path', 'filePath', 'notebook_path', 'path', 'filename', 'file', 'files', 'paths'];

/** Reads what Claude Code sent. An event that the hook does not judge gives `undefined`. */
export function readEvent(payload: JsonObject, fallbackCwd: string): HookEvent | undefined {
  const sent = asString(payload.hook_event_name)?.toLowerCase();
  const name = EVENT_NAMES.find((known) => known.toLowerCase() === sent);
  // Claude Code's own helpers, such as the one that compacts, have an empty type and take no feedback.
  if (name === undefined || (name === 'SubagentStop' && payload.agent_type === '')) return undefined;

  const agentId = asString(payload.agent_id);
  const isTask = name === 'TaskCreated' || name === 'TaskCompleted';
  return {
    name,
    cwd: asString(payload.cwd) || fallbackCwd,
    message: name === 'TaskCompleted' ? taskResultOf(payload) : (asString(payload.last_assistant_message) ?? ''),
    sessionId: asString(payload.session_id),
    promptId: asString(payload.prompt_id),
    toolCallId: asString(payload.tool_use_id) || undefined,
    canAsk: name === 'PreToolUse' && MODES_THAT_ASK.includes(asString(payload.permission_mode) ?? ''),
    transcriptPath: asString(payload.transcript_path) || undefined,
    subagent: agentId
      ? { id: agentId, transcriptPath: asString(payload.agent_transcript_path) || undefined }
      : undefined,
    stopHookActive: payload.stop_hook_active === true || payload.stop_hook_active === 'true',
    task: isTask ? taskOf(payload) : undefined,
    commandsRun: textsIn(asArray(asObject(payload.trace_evidence).commands_run)),
    ...readToolCall(payload),
  };
}

/** Reads the same fields from a host that imitates them. Its modes and its transcript are its own. */
export function readCompatibleEvent(payload: JsonObject, fallbackCwd: string): HookEvent | undefined {
  const usable = { ...payload, permission_mode: '', transcript_path: '', agent_transcript_path: '' };
  const event = readEvent(usable, fallbackCwd);
  if (!event) return undefined;
  return {
    ...event,
    stopHookActive: payload.stop_hook_active === undefined ? undefined : event.stopHookActive,
    ...(event.shell?.dialect === 'posix' && shellCall(event.shell.command, event.shell.isFolderHidden)),
  };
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

/** Copilot sends JSON as a string, and a patch as it is. */
export function inputOf({ tool_input: sent }: JsonObject): JsonObject {
  return typeof sent === 'string' ? (parseJsonObject(sent) ?? { input: sent }) : asObject(sent);
}

/** The command that a tool call runs, or the files that it writes. */
function readToolCall(payload: JsonObject): Pick<HookEvent, 'shell' | 'writtenPaths' | 'pullRequestBody'> {
  const tool = asString(payload.tool_name);
  if (tool === undefined) return {};
  const input = inputOf(payload);

  if (PULL_REQUEST_TOOLS.test(tool)) return { pullRequestBody: asString(input.body ?? input.description) };
  if (isAmong(tool, SHELL_TOOLS) || isAmong(tool, OTHER_SHELL_TOOLS)) {
    const command = asString(input.command);
    const isPowerShell = isAmong(tool, ['PowerShell']);
    // A terminal, or a shell that is used again, is wherever an earlier command left it.
    const isFolderHidden = /terminal/i.test(tool) || input.shellId !== undefined;
    const dialect = isPowerShell ? 'powershell' : 'posix';
    return command === undefined ? {} : { shell: { command, dialect, ...(isFolderHidden && { isFolderHidden }) } };
  }
  // One of Copilot's editing tools also views files.
  if ((isAmong(tool, WRITE_TOOLS) || isAmong(tool, OTHER_WRITE_TOOLS)) && input.command !== 'view') {
    const parts = [
      input,
      ...asArray(input.edits),
      ...asArray(input.replacements),
      payload.tool_response,
      payload.result,
    ];
    const paths = [
      ...parts.flatMap((part) => pathsIn(asObject(part))),
      ...patchedPaths(asString(input.input ?? input.patch) ?? ''),
    ];
    return { writtenPaths: [...new Set(paths)] };
  }
  return {};
}

/** Hosts spell one tool as `create_file` and as `createFile`. */
function isAmong(tool: string, names: readonly string[]): boolean {
  const plain = (name: string) => name.replaceAll('_', '').toLowerCase();
  const wanted = plain(tool);
  return names.some((name) => plain(name) === wanted);
}

function pathsIn(part: JsonObject): string[] {
  return PATH_FIELDS.flatMap((field) => part[field]).flatMap((path) => asString(path) || []);
}
