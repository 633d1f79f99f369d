import type { HookEvent } from '../event.ts';
import type { HookRule } from '../rule.ts';
import { sendsText } from '../verdicts/sent.ts';
import { destructiveCommands } from './destructive-commands.ts';
import { secretWrites } from './secret-writes.ts';
import { tamper } from './tamper.ts';

const GUARDS: readonly HookRule[] = [destructiveCommands(), secretWrites, tamper];

/** The guards without their looks, if no other rule can object to this event. */
export function guardsAloneFor(event: HookEvent): readonly HookRule[] | undefined {
  const isToolCall = event.name === 'PreToolUse' || event.name === 'PostToolUse';
  return isToolCall && !sendsText(event) ? GUARDS : undefined;
}
