import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { maskWithReason } from '../guard/index.ts';
import {
  type Environment,
  makePrivateFolder,
  MASK,
  MEGABYTE,
  parseJsonObject,
  readIfPresent,
  runWithin,
  shorten,
  stateFolder,
} from '../system/index.ts';
import type { RuleName } from './config.ts';
import type { Decision, HookVerdict } from './decision.ts';
import type { EventName, HookEvent } from './event.ts';
import type { HookContext } from './rule.ts';

/** One time that the hook objected, warnings included. Its texts are masked and shortened. */
export interface LoggedBlock {
  /** ISO 8601. */
  readonly time: string;
  readonly project: string;
  /** Where the agent was. Older entries have none, nor those of a host that hides it. */
  readonly cwd?: string;
  /** The host's name. Older entries have none. */
  readonly agent?: string;
  readonly event: EventName;
  readonly verdict: HookVerdict;
  readonly rules: readonly RuleName[];
  readonly reason: string;
  /** What `text` is. */
  readonly kind: 'message' | 'command' | 'powershell' | 'paths' | 'task';
  readonly text: string;
  readonly transcriptPath?: string;
  /** The code that the denial carried. `canApprove` tells whether it still waits. */
  readonly approvalCode?: string;
}

export type MaskedSubject = Pick<LoggedBlock, 'kind' | 'text' | 'reason'>;

// The log and the one before it, so at most twice this.
const LOG_BYTES = MEGABYTE / 2;
const TEXT_LIMIT = 8000;

const TIME_LIMIT_MS = 2000;
const LONGEST_COMMAND = MEGABYTE;

export function blockLogPath(env: Environment): string {
  return join(stateFolder(env), 'blocks.jsonl');
}

/** What an event is about and why the hook objects, as they are stored. */
export function maskedSubjectOf(decision: Decision, event: HookEvent, env: Environment): MaskedSubject {
  const { kind, text } = subjectOf(event);
  const masked = maskEventText(text, decision, event, env, TEXT_LIMIT);
  return { reason: shorten(masked.reason, TEXT_LIMIT), kind, text: masked.text };
}

export function logBlock(
  decision: Decision,
  event: HookEvent,
  { env, projectFolder: project, host }: HookContext,
  subject: MaskedSubject,
): void {
  const block: LoggedBlock = {
    time: new Date().toISOString(),
    project,
    cwd: event.shell?.isFolderHidden ? undefined : event.cwd,
    agent: host.name,
    event: event.name,
    verdict: decision.verdict,
    rules: decision.objections.map(({ rule }) => rule),
    ...subject,
    transcriptPath: event.subagent?.transcriptPath ?? event.transcriptPath,
    approvalCode: decision.approvalCode,
  };
  makePrivateFolder(stateFolder(env));
  const path = blockLogPath(env);
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LOG_BYTES) renameSync(path, olderLogPath(env));
  appendFileSync(path, `${JSON.stringify(block)}\n`, { mode: 0o600 });
}

/** Newest first. A line that was cut short is skipped. */
export function readBlocks(env: Environment): LoggedBlock[] {
  return [olderLogPath(env), blockLogPath(env)]
    .flatMap((path) => readIfPresent(path)?.split('\n') ?? [])
    .map((line): unknown => parseJsonObject(line))
    .filter(isLoggedBlock)
    .reverse();
}

function olderLogPath(env: Environment): string {
  return join(stateFolder(env), 'blocks.old.jsonl');
}

function subjectOf({
  shell,
  writtenPaths,
  pullRequestBody,
  task,
  message,
}: HookEvent): Pick<LoggedBlock, 'kind' | 'text'> {
  if (shell) return { kind: shell.dialect === 'powershell' ? 'powershell' : 'command', text: shell.command };
  if (writtenPaths) return { kind: 'paths', text: writtenPaths.join('\n') };
  return task
    ? { kind: 'task', text: `${task.text}\n${message}`.trim() }
    : { kind: 'message', text: pullRequestBody ?? message };
}

function isLoggedBlock(record: unknown): record is LoggedBlock {
  const block = record as Partial<LoggedBlock> | undefined;
  return typeof block?.text === 'string' && typeof block.reason === 'string' && Array.isArray(block.rules);
}

/** An event's text, shortened to `limit`, and what the hook said about it, as they may be stored. */
export function maskEventText(
  text: string,
  { objections }: Decision,
  { shell }: Pick<HookEvent, 'shell'>,
  env: Environment,
  limit = Infinity,
): Pick<LoggedBlock, 'text' | 'reason'> {
  const withheld = (bound: string) => ({
    text: MASK,
    reason: `The text and the reason are not kept: masking them goes past the limit of ${bound}.`,
  });
  if (shell && text.length > LONGEST_COMMAND) return withheld(`${LONGEST_COMMAND / MEGABYTE} MB`);
  const reason = objections.map((objection) => objection.reason).join('\n');
  const mask = () => maskWithReason(text, reason, env, limit, shell?.dialect);
  // The reply waits for the log, and the host lets a command run once the hook times out.
  return runWithin(TIME_LIMIT_MS, mask) ?? withheld(`${TIME_LIMIT_MS / 1000} s`);
}
