// Finds out whether the checks would notice a change, and whether the change weakens them.
// The checks run once in the real project. Every experiment is confined, and doubt is reported as inconclusive.
export { waiverStart } from './change/waivers.ts';
export { budgetMsOf, DEFAULT_BUDGET, type ProveOptions, runProve } from './prove.ts';
export { reportOfProof } from './record.ts';
export type {
  ChangedExpectation,
  Lines,
  Outcome,
  Proof,
  ProofCheck,
  ProveProgress,
  RangeResult,
  ShownMutant,
  Waiver,
  Weakening,
} from './result.ts';
export { countOutcomes, summarizeProof } from './summary.ts';
