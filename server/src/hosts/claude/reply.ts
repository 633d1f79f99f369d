import { type Decision, type HookEvent, replyText, userText } from '../../hook/index.ts';
import type { JsonObject } from '../../system/index.ts';
import { jsonReply, type Reply } from '../adapter.ts';

// Claude Code cuts a longer `systemMessage`.
const USER_TEXT_LIMIT = 9000;

export function replyTo(event: HookEvent, decision: Decision): Reply {
  // The JSON is what blocks: exit 2 alone is ignored when the text holds "No such file".
  const reply = jsonReply(replyFields(event, decision));
  return decision.verdict === 'block' ? { ...reply, stderr: `${replyText(decision, event)}\n`, exitCode: 2 } : reply;
}

/** A decision in the form that Claude Code acts on. It never says `allow`, which skips the user's prompt. */
export function replyFields(event: HookEvent, decision: Decision): JsonObject {
  const reason = replyText(decision, event);
  const systemMessage = userText(decision).slice(0, USER_TEXT_LIMIT);
  const fields = reason === '' ? briefingFields(event, decision) : stoppingFields(event, decision, reason);
  return { ...fields, ...(systemMessage && { systemMessage }) };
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
