// All that is particular to the program that runs an agent: its events, replies, transcripts, settings and paths.
// Nothing outside this folder names a host's files or variables, reads its records, or branches on its name.
export { type PastEvent, pastTranscript, replay } from './claude/transcript/replay.ts';
export { findTranscripts, startFoldersSince } from './claude/transcript/sessions.ts';
export { commandLine, hookCommand, hookRunFor, isOldCommandLine } from './claude/wiring/command-line.ts';
export { eventsNeeded, type HookHandler, listensTo, ourHandlersIn } from './claude/wiring/handlers.ts';
export { findMisshapenHooks, findRestriction, type Restriction } from './claude/wiring/restrictions.ts';
export {
  originalsIn,
  readUndo,
  removeOriginals,
  restoreOriginals,
  undoPath,
  undoText,
  unwire,
  wire,
} from './claude/wiring/rewire.ts';
export {
  handlersOf,
  hasHook,
  isManaged,
  localSettingsRoot,
  merged,
  pluginIn,
  readSettings,
  type ScopeSettings,
  type SettingsFile,
  settingsInForce,
  settingsOf,
} from './claude/wiring/settings.ts';
export {
  configFolder,
  disablePluginCommand,
  type InstallTarget,
  isUserFolder,
  neighbourOf,
  type Scope,
  SCOPES,
  targetOf,
  type UserProject,
} from './claude/wiring/target.ts';
export { DEFAULT_HOST, hostOf } from './respond.ts';
