// Finds out whether the checks would notice a change, and whether the change weakens them.
// The checks run once in the real project. Every experiment is confined, and doubt is reported as inconclusive.
export type {
  ChangedExpectation,
  Lines,
  Outcome,
  Proof,
  ProveProgress,
  RangeResult,
  ShownMutant,
  Waiver,
  Weakening,
} from './result.ts';
export { countOutcomes, summarizeProof } from './summary.ts';
