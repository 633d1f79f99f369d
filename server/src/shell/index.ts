// Reads a command line into the commands that it would run, and proves that its status cannot vary.
// It runs nothing and reads no file. Its lists are closed, because a proof must not trust a pack.
export { changesFolder } from './builtins.ts';
export { readParameters } from './cmdlets.ts';
export {
  variablesSetBy,
  type Command,
  type CommandLine,
  type Construct,
  type Dialect,
  isFedArguments,
  leadingAssignments,
  redirectedFiles,
  type Word,
} from './command.ts';
export { type ChangeKind, type FileChange, fileChanges } from './file-changes.ts';
export { pathFrom } from './folder.ts';
export { readGlobalOptions } from './global-options.ts';
export { bareJavaScript, blank, type InlineCode, inlineCode, queriesIn } from './inline-code.ts';
export {
  interpreterSyntaxOf,
  type Invocation,
  invocationOf,
  isShell,
  shellOptionsOf,
  USUAL_SYNTAX,
} from './interpreters.ts';
export { LAUNCHERS } from './launchers.ts';
export { type Arguments, findOption, lists, readArguments, readLeadingOptions } from './options.ts';
export { scanWord } from './powershell-words.ts';
export { unquote } from './quoting.ts';
export { readCommandLine } from './read.ts';
export { readRunLine, scriptOf } from './run-line.ts';
export { proveCannotFail } from './status/prove.ts';
export type { FollowedScript, Loss } from './status/state.ts';
export { programName, wordAfter } from './words.ts';
