// Decides what to do about one event of a coding agent. One rule is one file.
// It sees only neutral events and transcript entries. `decide` writes nothing and never throws.
export { blockLogPath, type EventText, type LoggedBlock, maskEventText, readBlocks } from './block-log.ts';
export { CONFIG_FILE, override, PERSONAL_CONFIG_FILE, readConfigFile, unknownName } from './config-file.ts';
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
export { decide } from './decide.ts';
export { decideUnchecked, type Decision, replyText, stopsTheAgent, userText } from './decision.ts';
export {
  type AgentTask,
  CLOSING_EVENTS,
  closingEvent,
  commandEvent,
  EVENT_NAMES,
  type EventName,
  type HookEvent,
  type TraceEvidence,
  writeEvent,
} from './event.ts';
export { explain, type ExplainedObjection, type Explanation } from './explain.ts';
export { handleEvent } from './handle.ts';
export {
  cliCommand,
  findProjectFolder,
  INSTALL_FORMAT,
  MANIFEST_FILE,
  manifestFor,
  OLDEST_NODE,
  readManifest,
} from './installation.ts';
export { closeoutSectionFires, conductSectionFires } from './pack-examples.ts';
export { pause, pausedUntil, pauseEndText, pauseNotice, resume } from './pause.ts';
export { type HookContext, type Host, placeOfEntry, type Trigger, type TriggerEntry } from './rule.ts';
export { RULES } from './rules/index.ts';
export type { ShellResult, TextReplacement, TranscriptEntry } from './transcript/entry.ts';
export type { Transcript } from './transcript/transcript.ts';
