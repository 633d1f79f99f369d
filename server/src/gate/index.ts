// Runs a spec's checks, finds out whether each can fail, and keeps receipts.
// A command runs once in the real project. Controls never write there, and doubt is reported as inconclusive.
export { maskFor, TAIL_CODE_POINTS } from './checks/command.ts';
export { secretsInEnv } from './checks/environment.ts';
export { evaluate } from './checks/evaluate.ts';
export { proveCommand, subshellOf, traceCommand, withScript } from './checks/script.ts';
export { analyseCommands, type CheckAnalysis } from './controls/command/analysis.ts';
export { ControlCache } from './controls/command/cache.ts';
export { type Confiner, findConfiner } from './controls/command/confinement.ts';
export { findSkipInSandbox } from './controls/command/doubts.ts';
export { causeOf, findSandboxError, runInWorld, type WorldRun } from './controls/command/run-in-world.ts';
export { findLinkToRealProject } from './controls/command/unconfined.ts';
export { whyConstant } from './controls/file.ts';
export { type FileStamps, type FileState, readFileState, stampsOf } from './file-state.ts';
export { type ChainReport, checkChain, DEFAULT_LOG } from './receipts/chain.ts';
export { ownFilesOf, type ReceiptOptions, startReceipt, type WrittenReceipt } from './receipts/start.ts';
export { recordOfCheck, reportOf } from './record.ts';
export type { CheckResult, ControlOutcome, ExitCode, Verdict, Verification, VerifyProgress } from './result.ts';
export { type GateOptions, runGate } from './run-gate.ts';
export {
  type Check,
  CHECK_TYPES,
  type CheckType,
  type CommandCheck,
  DEFAULT_TIMEOUT_SECONDS,
  invocationKey,
  isCheckType,
  isSearchKey,
  type Key,
  keysOf,
  PATH_KEYS,
  SPEC_KEYS,
  TEXT_KEYS,
} from './spec/check.ts';
export {
  addEntry,
  addItem,
  columnOf,
  fixOf,
  ownEntries,
  removeItem,
  renameKey,
  replaceValue,
} from './spec/entry-edits.ts';
export { readCheck } from './spec/json-check.ts';
export { impliedType } from './spec/key-mistakes.ts';
export { rootOf, type Spec, specOf } from './spec/load.ts';
export { MISTAKE_CODES } from './spec/mistake.ts';
export { entryOf, isEmpty, type Mapping, type MappingEntry, pathTo, type Scalar, scalarOf } from './spec/nodes.ts';
export { readSpec, type SpecDocument } from './spec/read.ts';
export { literalSearchFix, parsedRegexes } from './spec/regex-field.ts';
export { editScalar, ESCAPE, locate, quoteScalar, replaceScalar, writeScalar } from './spec/scalar-text.ts';
export { singleQuoting } from './spec/yaml-mistakes.ts';
export { type CreatedSpec, createSpec } from './starter.ts';
export { countControls, describeControl, summarize, summarizeControls, worstFirst } from './summary.ts';
export { DEFAULT_CONTROL_BUDGET_SECONDS, verify } from './verify.ts';
export { isCache, listIgnored, listProject, type ProjectListing } from './worlds/listing.ts';
export { type Changes, FOLDER, type PathChange, REMOVED, type Stage } from './worlds/world.ts';
