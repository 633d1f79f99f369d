import { dirname, join } from 'node:path';
import { CLOSING_EVENTS, type Decision, type HookEvent, replyText } from '../../hook/index.ts';
import {
  asArray,
  asObject,
  asString,
  type Environment,
  isSamePath,
  type JsonObject,
  parseJsonObject,
  profileFolder,
  readIfPresent,
  userInstallFolder,
} from '../../system/index.ts';
import { type HostAdapter, jsonReply, type Reply } from '../adapter.ts';
import { inputOf, readCompatibleEvent } from '../claude/event.ts';
import { claudeCode } from '../claude/host.ts';
import { replyFields } from '../claude/reply.ts';
import { DEFAULTS, pullRequestCall, shellCall } from '../common.ts';
import { addToJournal } from './journal.ts';

export const HOOKS_FILE = '.cursor/hooks.json';

/** Written from Cursor's documentation, and never run against it. It reads Claude Code's settings too. */
export const cursor: HostAdapter = {
  ...DEFAULTS,
  name: 'cursor',
  recognises: (payload) => 'cursor_version' in payload || /^[a-z]/.test(asString(payload.hook_event_name) ?? ''),
  startFolder: (env) => env.CURSOR_PROJECT_DIR || undefined,
  readEvent,
  replyTo,
  reliesOnTranscript: true,
  remember: addToJournal,
  leavesToOwnEntry,
  variables: (projectFolder) => ({ CURSOR_PROJECT_DIR: projectFolder, CLAUDE_PROJECT_DIR: projectFolder }),
  protectedPaths(locations) {
    const own = [locations.projectFolder, profileFolder(locations.env)].map((folder) => join(folder, HOOKS_FILE));
    return { folderNames: ['.cursor'], entries: own, switches: claudeCode.protectedPaths(locations).entries };
  },
};

function readEvent(payload: JsonObject, fallbackCwd: string): HookEvent | undefined {
  const { hook_event_name: name, loop_count: loops, conversation_id: session, status = 'completed' } = payload;
  const isShell = name === 'beforeShellExecution';
  const respelled = {
    session_id: session,
    ...payload,
    hook_event_name: isShell ? 'PreToolUse' : name,
    stop_hook_active: typeof loops === 'number' ? loops > 0 : payload.stop_hook_active,
    cwd: inputOf(payload).working_directory ?? payload.cwd,
  };
  const event = readCompatibleEvent(respelled, asString(asArray(payload.workspace_roots)[0]) || fallbackCwd);
  if (!event || (CLOSING_EVENTS.includes(event.name) && status !== 'completed')) return undefined;
  // Cursor enforces a question only here.
  if (isShell) return { ...event, ...shellCall(asString(payload.command)), canAsk: true };
  return { ...event, ...pullRequestCall(asString(payload.tool_name) ?? '', inputOf(payload)) };
}

function replyTo(event: HookEvent, decision: Decision): Reply {
  const reason = replyText(decision, event);
  const fields = replyFields(event, decision);
  const context = decision.briefings.join('\n\n');
  if (reason === '') return jsonReply({ ...fields, ...(context && { additional_context: context }) });
  if (event.name !== 'PreToolUse') return jsonReply({ ...fields, followup_message: reason });
  const permission = decision.verdict === 'ask' ? 'ask' : 'deny';
  const reply = jsonReply({ ...fields, permission, user_message: reason, agent_message: reason });
  return permission === 'ask' ? reply : { ...reply, stderr: `${reason}\n`, exitCode: 2 };
}

/** By Claude Code's settings a command can only be denied, and Cursor's own entry can ask. */
function leavesToOwnEntry({ shell }: HookEvent, hookFolder: string, env: Environment): boolean {
  if (!shell) return false;
  const owner = isSamePath(hookFolder, userInstallFolder(env)) ? profileFolder(env) : dirname(dirname(hookFolder));
  const { hooks } = parseJsonObject(readIfPresent(join(owner, HOOKS_FILE)) ?? '') ?? {};
  return asArray(asObject(hooks).beforeShellExecution).some((entry) => {
    const { command, matcher } = asObject(entry);
    return matcher === undefined && /truthgate\/hook\.cjs.* cursor$/.test(asString(command) ?? '');
  });
}
