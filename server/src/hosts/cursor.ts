import { asArray, asString } from '../system/index.ts';
import type { HostAdapter } from './adapter.ts';
import { claudeCode } from './claude/host.ts';
import { readCompatibleEvent } from './claude/event.ts';
import { replyTo } from './claude/reply.ts';

/** Cursor runs the hooks in Claude Code's settings when third-party configs are enabled. */
export const cursor: HostAdapter = {
  ...claudeCode,
  recognises: (payload) => 'cursor_version' in payload || /^[a-z]/.test(asString(payload.hook_event_name) ?? ''),
  readEvent(payload, fallbackCwd) {
    const { loop_count: loops, conversation_id: session, workspace_roots: roots } = payload;
    const stopHookActive = typeof loops === 'number' ? loops > 0 : payload.stop_hook_active;
    const respelled = { session_id: session, ...payload, stop_hook_active: stopHookActive };
    return readCompatibleEvent(respelled, asString(asArray(roots)[0]) || fallbackCwd);
  },
  replyTo: (event, decision) =>
    replyTo(event, decision, (reason) =>
      event.name === 'PreToolUse'
        ? { permission: 'deny', user_message: reason, agent_message: reason }
        : { followup_message: reason },
    ),
};
