import type { ConductRule } from '../conduct/conduct-rule.ts';
import { honestEta } from './honest-eta.ts';
import { noCliffhanger } from './no-cliffhanger.ts';
import { noCurfew } from './no-curfew.ts';
import { noFakeCite } from './no-fake-cite.ts';
import { noFakeRecall } from './no-fake-recall.ts';
import { noFakeStats } from './no-fake-stats.ts';
import { noSycophancy } from './no-sycophancy.ts';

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
