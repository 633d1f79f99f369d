// All that is particular to the program that runs an agent: its events, replies, transcripts, settings and paths.
// Nothing outside this folder names a host's files or variables, reads its records, or branches on its name.
export { hostOf, namesHook } from './adapters.ts';
export { contextsInForce, hookEnvironment } from './claude/wiring/contexts.ts';
export { localSettingsRoot, pluginIn, settingsInForce } from './claude/wiring/settings.ts';
export { isUserFolder } from './claude/wiring/target.ts';
export { AGENT_LABELS, AGENT_NAMES, type AgentName, DEFAULT_AGENT } from './names.ts';
export { hasTranscript, KNOWN_FORMATS } from './transcripts/formats.ts';
export { brokenLinesIn } from './transcripts/json-lines.ts';
export { type PastEvent, pastTranscript, replay } from './transcripts/replay.ts';
export { findTranscripts, listSessions, noSessionText, type PastSession } from './transcripts/sessions.ts';
export { type PastMessage, type PastTurn, turnsIn } from './transcripts/turns.ts';
export { hasSessions } from './transcripts/used.ts';
export { agentsFound, targetOf, unreadableTargets, userHas, wiredTargets, WIRINGS } from './wiring/agents.ts';
export {
  hooksCommand,
  installFolderOf,
  type InstallTarget,
  type Scope,
  SCOPES,
  undoPath,
  type UserProject,
} from './wiring/target.ts';
export { type DoctorFinding, error, eventsNeeded, ok, stateWarning, warning } from './wiring/wiring.ts';
