// Measures error rates from samples with known outcomes, and replays past transcripts through the hook.
// It asks the same gate and the same rules that users run. A command in a hook sample is never run.
export { addBlockAsSample, type AddedSample, addSample, findBlockedMessage } from './add-sample.ts';
export { audit } from './audit.ts';
export { calibrate } from './calibrate.ts';
export { type SampleLabel, sampleOfTurn, type WrittenSample } from './hook-sample.ts';
export { type ActionContext, contextAt, ReplayJudge } from './replay-judge.ts';
export type {
  Audit,
  AuditFinding,
  BlockScores,
  Calibration,
  CheckCalibration,
  Confusion,
  Estimate,
  HookCalibration,
  Rate,
  SampleResult,
  WorkOptions,
  WorkProgress,
} from './results.ts';
export { createSamplesFile, refuseToOverwrite } from './samples-file.ts';
export { examineSamples } from './samples.ts';
export { fixed } from './statistics.ts';
