import type { JsonObject } from '../system/index.ts';
import type { Decision } from './decide.ts';
import type { HookEvent } from './event.ts';
import { replyText, userText } from './reply-text.ts';

/** What the hook's process prints and exits with. */
export interface Reply {
  readonly stdout: string;
  readonly stderr: string;
  /** Never 1: hosts read that as a broken hook, and Copilot CLI then denies the tool call. */
  readonly exitCode: 0 | 2;
}

export const NO_REPLY: Reply = { stdout: '', stderr: '', exitCode: 0 };

// Claude Code cuts a longer `systemMessage`.
const USER_TEXT_LIMIT = 9000;

/** Puts a decision in the form that the event's host acts on. It never says `allow`, which skips the user's prompt. */
export function replyTo(event: HookEvent, decision: Decision): Reply {
  const reason = replyText(decision, event);
  const systemMessage = userText(decision).slice(0, USER_TEXT_LIMIT);
  const output = {
    ...(reason === '' ? briefingOutput(event, decision) : stoppingOutput(event, decision, reason)),
    ...(systemMessage === '' ? {} : { systemMessage }),
  };
  // The JSON is what blocks: exit 2 alone is ignored when the text holds "No such file", and Copilot drops JSON on exit 2.
  const blocks = decision.verdict === 'block';
  return {
    stdout: Object.keys(output).length > 0 ? `${JSON.stringify(output)}\n` : '',
    stderr: blocks ? `${reason}\n` : '',
    exitCode: blocks && event.host !== 'copilot' ? 2 : 0,
  };
}

function briefingOutput({ name }: HookEvent, { briefings }: Decision): JsonObject {
  const additionalContext = briefings.join('\n\n');
  return additionalContext === '' ? {} : { hookSpecificOutput: { hookEventName: name, additionalContext } };
}

// Copilot in VS Code and in the terminal send the same payloads but read different places, so both are filled.
function stoppingOutput({ name, host }: HookEvent, { verdict }: Decision, reason: string): JsonObject {
  if (name !== 'PreToolUse') {
    const block = { decision: 'block', reason };
    if (host === 'copilot') return { ...block, hookSpecificOutput: { hookEventName: name, ...block } };
    return host === 'cursor' ? { ...block, followup_message: reason } : block;
  }
  const permission = { permissionDecision: verdict === 'ask' ? 'ask' : 'deny', permissionDecisionReason: reason };
  const nested = { hookSpecificOutput: { hookEventName: name, ...permission } };
  if (host === 'copilot') return { ...permission, ...nested };
  return host === 'cursor' ? { permission: 'deny', user_message: reason, agent_message: reason, ...nested } : nested;
}
