// All that is particular to the program that runs an agent: its events, replies, transcripts, settings and paths.
// Nothing outside this folder names a host's files or variables, reads its records, or branches on its name.
export { startFoldersSince } from './claude/transcript/sessions.ts';
export { hasTranscript, KNOWN_FORMATS } from './transcripts/formats.ts';
export { type PastEvent, pastTranscript, replay } from './transcripts/replay.ts';
export { findTranscripts, listSessions, noSessionText, type PastSession } from './transcripts/sessions.ts';
export { type PastMessage, type PastTurn, turnsIn } from './transcripts/turns.ts';
export { hookRunFor } from './claude/wiring/command-line.ts';
export { contextsInForce, hookContextOf, hookEnvironment } from './claude/wiring/contexts.ts';
export { findMisshapenHooks, findRestriction, settingsFaults } from './claude/wiring/restrictions.ts';
export { textsWithHook, textWithoutHook, undoPath } from './claude/wiring/rewire.ts';
export {
  hasHook,
  isManaged,
  localSettingsRoot,
  miswiredEvents,
  oldHandlersOf,
  pluginIn,
  readSettings,
  runsHook,
  type ScopeSettings,
  settingsInForce,
  settingsOf,
} from './claude/wiring/settings.ts';
export {
  configFolder,
  disablePluginCommand,
  type InstallTarget,
  isUserFolder,
  type Scope,
  SCOPES,
  targetOf,
  type UserProject,
} from './claude/wiring/target.ts';
export { hostOf } from './respond.ts';
