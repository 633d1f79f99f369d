// Decides what to do about one event of a coding agent. One rule is one file.
// It sees only neutral events and transcript entries. `decide` writes nothing and never throws.
export { blockLogPath, type LoggedBlock, readBlocks } from './block-log.ts';
export { programOf } from './claims/commands.ts';
export { readConfigFile, unknownName } from './config-file.ts';
export { CONFIG_FILE, override, PERSONAL_CONFIG_FILE } from './config-layers.ts';
export {
  CONFIG_VERSION,
  DEFAULT_CONFIG,
  EVIDENCE_SOURCES,
  type HookConfig,
  isRuleName,
  type Level,
  LEVELS,
  levelsBy,
  RULE_NAMES,
  type RuleName,
} from './config.ts';
export { faultsOf, loadContext, type LoadedContext, withFaults } from './context.ts';
export { decide, type Decision } from './decide.ts';
export { closingEvent, commandEvent, EVENT_NAMES, type EventName, type HookEvent, writeEvent } from './event.ts';
export { explain, type ExplainedObjection, type Explanation } from './explain.ts';
export { handlersIn, type HookHandler, ourHandlersIn } from './handlers.ts';
export {
  cliCommand,
  findProjectFolder,
  INSTALL_FORMAT,
  type Manifest,
  MANIFEST_FILE,
  OLDEST_NODE,
  readManifest,
} from './installation.ts';
export { type EventText, maskEventText } from './mask-wording.ts';
export { closeoutSectionFires, conductSectionFires } from './pack-examples.ts';
export { pause, pausedUntil, pauseEndText, pauseNotice, resume } from './pause.ts';
export { readEvent } from './payload.ts';
export { replyText, userText } from './reply-text.ts';
export { placeOfEntry, type Trigger, type TriggerEntry } from './rule.ts';
export { RULES } from './rules/index.ts';
export { SHELL_TOOLS, WRITE_TOOLS } from './tool-call.ts';
export { parseRecord, peekAnsweredCalls } from './transcript/records.ts';
export { type Closing, type Moment, replay } from './transcript/replay.ts';
export { sessionsFolder, sessionsOf, startFolderOf, transcriptsIn } from './transcript/sessions.ts';
export { hasContent, type Transcript, transcriptAt, transcriptOf } from './transcript/transcript.ts';
export { stopsTheAgent } from './verdict.ts';
