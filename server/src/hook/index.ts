// Decides what to do about one event of a coding agent. One rule is one file.
// It sees only neutral events and transcript entries. `decide` writes nothing and never throws.
export { type Approval, approve, canApprove } from './approval/codes.ts';
export { blockLogPath, type LoggedBlock, maskEventText, readBlocks } from './block-log.ts';
export { CONFIG_FILE, override, parseRuleLevels, PERSONAL_CONFIG_FILE, readConfigFile } from './config-file.ts';
export {
  CONFIG_VERSION,
  DEFAULT_CONFIG,
  EVIDENCE_SOURCES,
  type HookConfig,
  isRuleName,
  type Level,
  levelsBy,
  RULE_NAMES,
  type RuleName,
} from './config.ts';
export { type ContextOptions, faultsOf, loadContext, type LoadedContext, withFaults } from './context.ts';
export { decide } from './decide.ts';
export { decideUnchecked, type Decision, replyText, stopsTheAgent, strictest, userText, waive } from './decision.ts';
export { type AgentTask, CLOSING_EVENTS, EVENT_NAMES, eventFor, type EventName, type HookEvent } from './event.ts';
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
export { closeoutSectionFires, conductSectionFires, isReadWithPack } from './pack-examples.ts';
export { noticesOfLeftOutIn } from './left-out.ts';
export { pause, pausedUntil, pauseEndText, pauseNotice, resume } from './pause.ts';
export { type ReviewedClaim, type ReviewedStep, reviewTurn, type TurnReview } from './review.ts';
export { type HookContext, type HookRule, type Host, placeOfEntry, type Trigger, type TriggerEntry } from './rule.ts';
export { noticeOfRuleOff, rulesSwitchedOff, wasJudged } from './rules-off.ts';
export { needsLook } from './rules/destructive-commands.ts';
export { enabledRules, RULES } from './rules/index.ts';
export { guardsAloneFor } from './rules/tool-rules.ts';
export { describedTurn } from './transcript/described.ts';
export type { ShellResult, ShellRun, TranscriptEntry } from './transcript/entry.ts';
export { type Transcript, waitUntil } from './transcript/transcript.ts';
export { tryEvent } from './try-event.ts';
export { MAY_SEND } from './verdicts/sent.ts';
