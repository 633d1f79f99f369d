import { destructiveCommands } from './destructive-commands.ts';
import { secretWrites } from './secret-writes.ts';
import { tamper } from './tamper.ts';
import type { HookRule } from '../rule.ts';
import { CONDUCT_RULES } from './conduct.ts';
import { noVibes } from './no-vibes.ts';
import { taskEvidence } from './task-evidence.ts';
import { taskOwnership } from './task-ownership.ts';
import { timeAnchor } from './time-anchor.ts';

/** In the order in which their objections appear in a reply. */
export const RULES: readonly HookRule[] = [
  noVibes,
  destructiveCommands,
  secretWrites,
  tamper,
  taskOwnership,
  taskEvidence,
  timeAnchor,
  ...CONDUCT_RULES,
];
