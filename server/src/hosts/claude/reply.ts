import { type Decision, type HookEvent, replyText, userText } from '../../hook/index.ts';
import type { JsonObject } from '../../system/index.ts';
import type { Reply } from '../adapter.ts';

/** Where another host looks for the reason that stops the agent. */
type ExtraFields = (reason: string) => JsonObject;

// Claude Code cuts a longer `systemMessage`.
const USER_TEXT_LIMIT = 9000;

/** Puts a decision in the form that Claude Code acts on. It never says `allow`, which skips the user's prompt. */
export function replyTo(event: HookEvent, decision: Decision, extraFields?: ExtraFields): Reply {
  const reason = replyText(decision, event);
  const systemMessage = userText(decision).slice(0, USER_TEXT_LIMIT);
  const fields = reason === '' ? briefingFields(event, decision) : stoppingFields(event, decision, reason);
  const output = { ...fields, ...(reason && extraFields?.(reason)), ...(systemMessage && { systemMessage }) };
  // The JSON is what blocks: exit 2 alone is ignored when the text holds "No such file".
  const blocks = decision.verdict === 'block';
  return {
    stdout: Object.keys(output).length > 0 ? `${JSON.stringify(output)}\n` : '',
    stderr: blocks ? `${reason}\n` : '',
    exitCode: blocks ? 2 : 0,
  };
}

function briefingFields({ name }: HookEvent, { briefings }: Decision): JsonObject {
  const additionalContext = briefings.join('\n\n');
  return additionalContext === '' ? {} : { hookSpecificOutput: { hookEventName: name, additionalContext } };
}

function stoppingFields({ name }: HookEvent, { verdict }: Decision, reason: string): JsonObject {
  if (name !== 'PreToolUse') return { decision: 'block', reason };
  const permissionDecision = verdict === 'ask' ? 'ask' : 'deny';
  return { hookSpecificOutput: { hookEventName: name, permissionDecision, permissionDecisionReason: reason } };
}
