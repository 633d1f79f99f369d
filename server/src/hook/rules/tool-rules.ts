// The build gives the engine for tool calls this module in place of index.ts, and so leaves the other rules out of it.
import type { HookRule } from '../rule.ts';
import { destructiveCommands } from './destructive-commands.ts';
import { secretWrites } from './secret-writes.ts';
import { tamper } from './tamper.ts';

/** Every rule that judges PreToolUse or PostToolUse. */
export const RULES: readonly HookRule[] = [destructiveCommands, secretWrites, tamper];
