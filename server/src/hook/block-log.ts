import { appendFileSync, existsSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Environment,
  isSamePath,
  makePrivateFolder,
  MEGABYTE,
  parseJsonObject,
  shorten,
  stateFolder,
} from '../system/index.ts';
import type { RuleName } from './config.ts';
import type { Decision, HookVerdict } from './decide.ts';
import type { EventName, HookEvent } from './event.ts';
import { maskEventText } from './mask-wording.ts';

/** One time that the hook objected, warnings included. Its texts are masked and shortened. */
export interface LoggedBlock {
  /** ISO 8601. */
  readonly time: string;
  readonly project: string;
  readonly event: EventName;
  readonly verdict: HookVerdict;
  readonly rules: readonly RuleName[];
  readonly reason: string;
  /** What `text` is. */
  readonly kind: 'message' | 'command' | 'powershell' | 'paths' | 'task';
  readonly text: string;
  readonly transcriptPath?: string;
}

// The log and the one before it, so at most twice this.
const LOG_BYTES = MEGABYTE / 2;
const TEXT_LIMIT = 8000;

export function blockLogPath(env: Environment): string {
  return join(stateFolder(env), 'blocks.jsonl');
}

export function logBlock(decision: Decision, event: HookEvent, env: Environment, project: string): void {
  const { kind, text } = subjectOf(event);
  const reason = decision.objections.map((objection) => objection.reason).join('\n');
  const masked = maskEventText({ text, reason }, event, env, TEXT_LIMIT);
  const block: LoggedBlock = {
    time: new Date().toISOString(),
    project,
    event: event.name,
    verdict: decision.verdict,
    rules: decision.objections.map(({ rule }) => rule),
    reason: shorten(masked.reason, TEXT_LIMIT),
    kind,
    text: masked.text,
    transcriptPath: event.subagent?.transcriptPath ?? event.transcriptPath,
  };
  makePrivateFolder(stateFolder(env));
  const path = blockLogPath(env);
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LOG_BYTES) renameSync(path, olderLogPath(env));
  appendFileSync(path, `${JSON.stringify(block)}\n`, { mode: 0o600 });
}

/** Newest first, of one project or of all. A line that was cut short is skipped. */
export function readBlocks(env: Environment, project?: string): LoggedBlock[] {
  return [olderLogPath(env), blockLogPath(env)]
    .filter((path) => existsSync(path))
    .flatMap((path) => readFileSync(path, 'utf8').split('\n'))
    .map((line): unknown => parseJsonObject(line))
    .filter(isLoggedBlock)
    .filter((block) => project === undefined || (block.project && isSamePath(block.project, project)))
    .reverse();
}

function olderLogPath(env: Environment): string {
  return join(stateFolder(env), 'blocks.old.jsonl');
}

function subjectOf({ shell, writtenPaths, task, message }: HookEvent): Pick<LoggedBlock, 'kind' | 'text'> {
  if (shell) return { kind: shell.dialect === 'powershell' ? 'powershell' : 'command', text: shell.command };
  if (writtenPaths) return { kind: 'paths', text: writtenPaths.join('\n') };
  return task ? { kind: 'task', text: `${task.text}\n${message}`.trim() } : { kind: 'message', text: message };
}

function isLoggedBlock(record: unknown): record is LoggedBlock {
  const block = record as Partial<LoggedBlock> | undefined;
  return typeof block?.text === 'string' && typeof block.reason === 'string' && Array.isArray(block.rules);
}
