import type { HookRule } from '../rule.ts';
import { CONDUCT_RULES } from './conduct.ts';
import { noVibes } from './no-vibes.ts';
import { taskEvidence } from './task-evidence.ts';
import { taskOwnership } from './task-ownership.ts';
import { timeAnchor } from './time-anchor.ts';
import { RULES as TOOL_RULES } from './tool-rules.ts';

/** In the order in which their objections appear in a reply. */
export const RULES: readonly HookRule[] = [
  noVibes,
  ...TOOL_RULES,
  taskOwnership,
  taskEvidence,
  timeAnchor,
  ...CONDUCT_RULES,
];
