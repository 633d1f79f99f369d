// Processes, the sandbox, files, paths, text and limits. It knows nothing of specs, packs or rules.
export { BoundedCache, lazy, oncePer } from './caching.ts';
export { loadCached } from './code-cache.ts';
export { millisecondsIn } from './duration.ts';
export { applyEdits, type Edit, type Fix, insertion, replaceFix, shifted } from './edits.ts';
export { errorCode, isInternal, messageOf, orUndefined, UserError, writeFault, writing } from './errors.ts';
export { linesFromEnd, linesFromStart, placedLinesFromEnd, readChunk, readEnding, readPart } from './file-lines.ts';
export { hasContent, keepNewestFiles, kindOfPath, listFolder, readIfPresent, realPathOf } from './file-system.ts';
export {
  cacheFolder,
  configHome,
  type Environment,
  homeFolder,
  makeFolder,
  makePrivateFolder,
  profileFolder,
  programFolder,
  stateFolder,
} from './folders.ts';
export { folderNamedIn, isWorktreesFolder, withoutWorktree } from './git.ts';
export {
  nearestInstalledProject,
  PROJECT_INSTALL_PATH,
  projectInstallFolder,
  userInstallFolder,
} from './install-folders.ts';
export {
  appendValue,
  indentUnitOf,
  insertText,
  isEmptyAt,
  isSameJson,
  lineOf,
  removeAt,
  replaceText,
  setValue,
  spreadAt,
  textAt,
} from './json-edit.ts';
export { describeMistake, type FileMistake, type JsonFile, jsonMistakeIn, readJsonFile } from './json-file.ts';
export { asArray, asObject, asString, isObject, type JsonObject, parseJsonObject } from './json.ts';
export { LIMITS, MEGABYTE } from './limits.ts';
export { inTurns, lastIndexAtOrBefore, uniqueBy } from './lists.ts';
export { paced } from './pacing.ts';
export { ignoresCase, isSamePath, isSamePlace, isWithin, pathBelow, plainPath, realPlace, withDrive } from './paths.ts';
export { lineAt, lineBreakOf, type Place, placeFinder, wholeLines } from './places.ts';
export { findPosixShell, type ProcessOptions, type ProcessResult, runProcess } from './process.ts';
export { replaceFiles } from './replace-files.ts';
export { GitError, Repository } from './repository.ts';
export { createLayer, type Layer } from './sandbox/layer.ts';
export { findSandbox } from './sandbox/probe.ts';
export { type Backend, runConfined, type Sandbox, SandboxError } from './sandbox/sandbox.ts';
export { folderForLayers, removeTree, ScratchFolder, sweepScratchFolders } from './scratch-folder.ts';
export { isEveryday, isOrdinary, isSetting, kindOfName, looksGenerated, looksRandom } from './secret-names.ts';
export { MASK, maskSpans, mergeSpans, secretSpans } from './secrets.ts';
export { nearestName } from './spelling.ts';
export { readStandardInput, type StandardInput } from './standard-input.ts';
export { NotText, readTextFile, readTextPieces, tryTextFile } from './text-file.ts';
export { inlineCode, listOf, plural, printable, quote, shellWord, shorten, type Span } from './text.ts';
export { runWithin, sleep } from './time-limit.ts';
export { VERSION } from './version.ts';
