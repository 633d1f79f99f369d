import type { HostAdapter } from './adapter.ts';
import { claudeCode } from './claude/host.ts';
import { readCompatibleEvent } from './claude/event.ts';
import { replyTo } from './claude/reply.ts';

/** Copilot, in VS Code and in the terminal. It runs the hooks in Claude Code's settings. */
export const copilot: HostAdapter = {
  ...claudeCode,
  recognises: (payload) => 'timestamp' in payload || 'hookEventName' in payload || 'toolName' in payload,
  readEvent(payload, fallbackCwd) {
    const toolEvent = 'toolResult' in payload ? 'PostToolUse' : 'PreToolUse';
    const respelled = {
      hook_event_name: payload.hookEventName ?? ('toolName' in payload ? toolEvent : undefined),
      session_id: payload.sessionId,
      tool_name: payload.toolName,
      tool_input: payload.toolArgs,
    };
    return readCompatibleEvent({ ...respelled, ...payload }, fallbackCwd);
  },
  replyTo(event, decision) {
    // VS Code reads the nested fields and the terminal the top-level ones, so both are filled.
    const reply = replyTo(event, decision, (reason) =>
      event.name === 'PreToolUse'
        ? { permissionDecision: 'deny', permissionDecisionReason: reason }
        : { hookSpecificOutput: { hookEventName: event.name, decision: 'block', reason } },
    );
    // Copilot drops the JSON on exit 2.
    return { ...reply, exitCode: 0 };
  },
};
