import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { OLDEST_NODE } from '../../../hook/index.ts';
import { parseJsonObject } from '../../../system/index.ts';
import type { PluginReply } from './contract.ts';

const TIMEOUT_MS = 15_000;

/**
 * Runs the hook beside this file, with `node` by name, since `process.execPath` is OpenCode itself. It waits without
 * yielding, as OpenCode does not await every handler and may exit first.
 */
export function runHook(event: Readonly<Record<string, unknown>>): PluginReply {
  const input = JSON.stringify(event);
  const options = { input, encoding: 'utf8', timeout: TIMEOUT_MS, windowsHide: true } as const;
  const { status, stdout, stderr, error } = spawnSync('node', [join(__dirname, 'hook.cjs'), 'opencode'], options);
  if (status === 0) {
    const reply = parseJsonObject(stdout) ?? {};
    return { notice: reply.systemMessage, ...reply } as PluginReply;
  }
  const cause = error?.message ?? stderr.trim().split('\n', 1).join();
  const text = `Truthgate's hook did not run. It needs Node.js ${OLDEST_NODE} or later on the PATH. (${cause})`;
  // A tool call cannot be undone.
  return event.hook_event_name === 'PreToolUse' ? { reason: `BLOCKED: ${text} Tell the user.` } : { notice: text };
}
