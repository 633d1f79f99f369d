import { basename, join } from 'node:path';
import { type Decision, type HookEvent, replyText, userText } from '../../hook/index.ts';
import { asString, type Environment, type JsonObject } from '../../system/index.ts';
import { type HostAdapter, jsonReply, type Reply } from '../adapter.ts';
import { inputOf, readCompatibleEvent } from '../claude/event.ts';
import { replyFields } from '../claude/reply.ts';
import { DEFAULTS, inFoldersAbove, pullRequestCall } from '../common.ts';
import { copilotHome } from './home.ts';

export const HOOK_FILE = 'hooks/truthgate.json';

/** Any of them can turn every hook off. Weakest first. */
export const USER_SETTINGS = ['config.json', 'settings.json'];
export const PROJECT_SETTINGS = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.github/copilot/settings.json',
  '.github/copilot/settings.local.json',
];

/** Copilot CLI, and the older harness in VS Code, which sends much the same. Both read Claude Code's settings too. */
export const copilot: HostAdapter = {
  ...DEFAULTS,
  name: 'copilot',
  recognises: (payload) => 'timestamp' in payload || 'hookEventName' in payload || 'toolName' in payload,
  startFolder: (env) => env.COPILOT_PROJECT_DIR || undefined,
  readEvent,
  replyTo,
  reliesOnTranscript: true,
  // Its events do not tell whether a run is headless.
  mayBeUnattended: () => true,
  variables: (projectFolder) => ({ COPILOT_PROJECT_DIR: projectFolder, CLAUDE_PROJECT_DIR: projectFolder }),
  protectedPaths: ({ env, projectFolder }) => ({
    folderNames: ['.github', '.copilot', 'hooks'],
    entries: [join(copilotHome(env), HOOK_FILE), ...inFoldersAbove(projectFolder, [`.github/${HOOK_FILE}`])],
    switches: [
      ...USER_SETTINGS.map((name) => join(copilotHome(env), name)),
      ...inFoldersAbove(projectFolder, PROJECT_SETTINGS),
    ],
  }),
};

function readEvent(sent: JsonObject, fallbackCwd: string): HookEvent | undefined {
  const toolEvent = 'toolResult' in sent ? 'PostToolUse' : 'PreToolUse';
  const payload: JsonObject = {
    hook_event_name: sent.hookEventName ?? ('toolName' in sent ? toolEvent : undefined),
    session_id: sent.sessionId,
    tool_name: sent.toolName,
    tool_input: sent.toolArgs,
    ...sent,
  };
  const event = readCompatibleEvent(payload, fallbackCwd);
  // A subagent fires Stop and then SubagentStop, which has its report.
  if (!event || (event.name === 'Stop' && event.subagent)) return undefined;
  // The harness in VS Code keeps a transcript under another name, with other tools and without their results.
  const path = asString(payload.transcript_path) ?? '';
  return {
    ...event,
    ...pullRequestCall(asString(payload.tool_name) ?? '', inputOf(payload)),
    ...(basename(path) === 'events.jsonl' && { transcriptPath: path, stopHookActive: undefined }),
    // With nobody to ask, Copilot denies the call and gives the reason.
    canAsk: event.name === 'PreToolUse',
  };
}

/** VS Code reads the nested fields and the terminal the top-level ones. Copilot drops the JSON on exit 2. */
function replyTo(event: HookEvent, decision: Decision, env: Environment): Reply {
  const reason = replyText(decision, event);
  const additionalContext = decision.briefings.join('\n\n');
  const stopping =
    event.name === 'PreToolUse'
      ? { permissionDecision: decision.verdict === 'ask' ? 'ask' : 'deny', permissionDecisionReason: reason }
      : { hookSpecificOutput: { hookEventName: event.name, decision: 'block', reason } };
  // The terminal shows no `systemMessage`, and VS Code takes only one line.
  const message = env.COPILOT_PROJECT_DIR ? userText(decision) : '';
  return jsonReply(message ? { type: 'progress', message } : {}, {
    ...replyFields(event, decision),
    ...(reason && stopping),
    ...(additionalContext && { additionalContext }),
  });
}
