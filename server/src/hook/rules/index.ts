import type { ConductRule } from '../conduct/conduct-rule.ts';
import type { HookConfig } from '../config.ts';
import { lookerOf } from '../looks.ts';
import type { HookRule } from '../rule.ts';
import { destructiveCommands } from './destructive-commands.ts';
import { honestEta } from './honest-eta.ts';
import { noCliffhanger } from './no-cliffhanger.ts';
import { noCurfew } from './no-curfew.ts';
import { noFakeCite } from './no-fake-cite.ts';
import { noFakeRecall } from './no-fake-recall.ts';
import { noFakeStats } from './no-fake-stats.ts';
import { noSycophancy } from './no-sycophancy.ts';
import { noVibes } from './no-vibes.ts';
import { secretWrites } from './secret-writes.ts';
import { tamper } from './tamper.ts';
import { taskEvidence } from './task-evidence.ts';
import { taskOwnership } from './task-ownership.ts';
import { timeAnchor } from './time-anchor.ts';

/** The rules that share one shape, and whose vocabulary is in the conduct sections. */
export const CONDUCT_RULES: readonly ConductRule[] = [
  noCurfew,
  noSycophancy,
  noCliffhanger,
  honestEta,
  noFakeRecall,
  noFakeStats,
  noFakeCite,
];

/** In the order in which their objections appear in a reply. */
export const RULES: readonly HookRule[] = [
  noVibes,
  destructiveCommands(lookerOf),
  secretWrites,
  tamper,
  taskOwnership,
  taskEvidence,
  timeAnchor,
  ...CONDUCT_RULES,
];

export function enabledRules(config: HookConfig): HookRule[] {
  return RULES.filter(({ name }) => config.rules[name] !== 'off');
}
