// What a command is for, what a file is, what a script runs and what a runner printed. The gate, `init` and the hook
// all ask here, and the answers come from the runner packs. It runs nothing. Only the list of standard utilities and
// the reading of package scripts and Makefiles are code, because proofs rest on them and must not trust a pack.
export { type Action, actionOf } from './actions.ts';
export { commandsIn, findEvidenceEntry, findListedProgram, keyWordsOf } from './citations.ts';
export {
  type CheckKind,
  type CommandKind,
  commandText,
  isCheck,
  isProve,
  kindOfTask,
  type Purpose,
  purposeOf,
  scriptPathOf,
  toolText,
} from './commands.ts';
export { changedValues, codeLinesOf, type TextReplacement } from './edited-text.ts';
export { failedTestsIn } from './failed-tests.ts';
export {
  hasCheckingName,
  isCode,
  isInToolFolder,
  isManifest,
  isOwnCheck,
  isTest,
  isToolchainFile,
  isUnderTest,
  kindOfFile,
} from './files.ts';
export { errorsOf, filterOf, keepsLine, type OutputFilter } from './filters.ts';
export {
  findLine,
  findNoPassLine,
  findNoTestsLine,
  isOutputCut,
  isShortened,
  logsOf,
  type OutputLine,
  passedCountsIn,
  plainLines,
  plainOutput,
} from './output.ts';
export { isFile, nameOf, pathsFor, readProjectText, withAncestors } from './project-files.ts';
export { proveConstant, type ScriptSummary, summarizeScript, whyChecksNothing } from './scripts.ts';
export { isSecretPath, mayHoldSecrets } from './secret-paths.ts';
export { type SentText, sentTextOf } from './sent-text.ts';
export { ecosystemOf, findAllIn, findIn } from './sections.ts';
export type { SuggestedCheck } from './suggest/choose.ts';
export { suggestChecks } from './suggest/suggest.ts';
export { exclusionsIn, type Weakening, weakeningsIn } from './test-edits.ts';
export { isWhole, packageOf, recordsExpectations, selectionOf, type TestSelection } from './test-selection.ts';
export { checksSomething, isLinter, isScanner, type TraceStep, usesNetwork } from './trace-step.ts';
export { type Trace, type TracedProgram, type TracedProject, traceLine } from './trace.ts';
export { isSearcher, isUtility, wordsAfter, writesNothing } from './utilities.ts';
