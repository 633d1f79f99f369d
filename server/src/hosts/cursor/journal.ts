// Cursor does not document its transcript, so the hook keeps one of its own from the events, with secrets masked.
import { appendFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { maskCommand, maskText } from '../../guard/index.ts';
import type { HookEvent, ShellResult, Transcript, TranscriptEntry } from '../../hook/index.ts';
import {
  asArray,
  asObject,
  asString,
  type Environment,
  hasContent,
  type JsonObject,
  keepNewestFiles,
  linesFromEnd,
  makePrivateFolder,
  parseJsonObject,
  shorten,
  stateFolder,
} from '../../system/index.ts';
import { isSecretPath, type TextReplacement } from '../../tools/index.ts';
import { inputOf } from '../claude/event.ts';
import { shellCall } from '../common.ts';

type Note =
  | { readonly kind: 'prompt' | 'remark' | 'feedback'; readonly text: string }
  | { readonly kind: 'edit'; readonly path: string; readonly replacements: readonly TextReplacement[] }
  | { readonly kind: 'shell'; readonly command: string; readonly result: ShellResult }
  | { readonly kind: 'tool'; readonly name: string; readonly failed: boolean; readonly output: string };

const JOURNALS_KEPT = 100;
const TEXT_LIMIT = 16_000;

export function addToJournal(payload: JsonObject, env: Environment): void {
  const path = journalPath(asString(payload.conversation_id), env);
  const note = path === undefined ? undefined : noteOf(payload);
  if (path === undefined || !note) return;
  const cwd = asString(inputOf(payload).working_directory) || asString(payload.cwd) || '';
  makePrivateFolder(dirname(path));
  appendFileSync(path, `${JSON.stringify({ ...note, cwd, time: new Date().toISOString() })}\n`, { mode: 0o600 });
  if (note.kind === 'prompt') keepNewestFiles(dirname(path), JOURNALS_KEPT);
}

/** Nothing tells a subagent's events from its parent's, so there is no journal for its report. */
export function openJournal({ name, sessionId }: HookEvent, env: Environment): Transcript | undefined {
  const path = journalPath(sessionId, env);
  if (name === 'SubagentStop' || !hasContent(path)) return undefined;
  function* ownEntries(file: string) {
    for (const line of linesFromEnd(file)) {
      const note = parseJsonObject(line.toString());
      if (note) yield entryOf(note as Note & Pick<TranscriptEntry, 'time' | 'cwd'>);
    }
  }
  return { ownEntries: () => ownEntries(path), subagent: () => undefined };
}

function journalPath(id: string | undefined, env: Environment): string | undefined {
  return id !== undefined && /^[\w-]+$/.test(id) ? join(stateFolder(env), 'cursor', `${id}.jsonl`) : undefined;
}

function noteOf(payload: JsonObject): Note | undefined {
  switch (payload.hook_event_name) {
    case 'beforeSubmitPrompt': {
      const text = kept(payload.prompt);
      return { kind: text.startsWith('BLOCKED: ') ? 'feedback' : 'prompt', text };
    }
    case 'afterAgentResponse':
      return { kind: 'remark', text: kept(payload.text) };
    case 'afterFileEdit': {
      const path = asString(payload.file_path) ?? '';
      const edits = isSecretPath(path) ? [] : asArray(payload.edits).map(asObject);
      const replacements = edits.map((edit) => ({ before: kept(edit.old_string), after: kept(edit.new_string) }));
      return { kind: 'edit', path, replacements };
    }
    case 'postToolUse':
    case 'postToolUseFailure':
      return noteOfCall(payload);
    default:
      return undefined;
  }
}

function noteOfCall(payload: JsonObject): Note | undefined {
  const name = asString(payload.tool_name) ?? '';
  const failed = payload.hook_event_name === 'postToolUseFailure';
  const said = asString(failed ? payload.error_message : payload.tool_output) ?? '';
  if (name !== 'Shell') {
    const mayCheck = name === 'Task' || /^mcp|lint/i.test(name);
    return mayCheck ? { kind: 'tool', name, failed, output: ending(said) } : undefined;
  }
  const { exitCode, ...streams } = parseJsonObject(said) ?? { said };
  const output = ending(
    Object.values(streams)
      .flatMap((text) => asString(text) ?? [])
      .join('\n'),
  );
  const command = maskCommand(asString(inputOf(payload).command) ?? '');
  const how = typeof exitCode === 'number' ? ({ ending: 'exited', exitCode } as const) : endingOf(payload, failed);
  return { kind: 'shell', command, result: { ...how, output } };
}

function endingOf(
  { failure_type: type, is_interrupt: wasStopped }: JsonObject,
  failed: boolean,
): Omit<ShellResult, 'output'> {
  if (!failed) return { ending: 'unclear' };
  if (type === 'permission_denied') return { ending: 'refused' };
  return wasStopped === true || type === 'timeout' ? { ending: 'stopped' } : { ending: 'errored', exitCode: 1 };
}

function entryOf(note: Note & Pick<TranscriptEntry, 'time' | 'cwd'>): TranscriptEntry {
  const { time, cwd } = note;
  switch (note.kind) {
    case 'edit':
      return note;
    case 'shell': {
      const dialect = shellCall(note.command).shell?.dialect ?? 'posix';
      return { ...note, dialect, result: () => note.result, laterReadsOf: () => [] };
    }
    case 'tool':
      if (note.name === 'Task') return { kind: 'delegation', report: note.output, finishedAt: time, time, cwd };
      return { ...note, isPoll: false, result: () => note };
    case 'feedback':
      // It stands between a blocked message and the next, so that the old one is not judged again.
      return { kind: 'remark', text: '', time, cwd };
    default:
      return { ...note, kind: note.kind };
  }
}

function kept(text: unknown): string {
  return shorten(maskText(shorten(asString(text) ?? '', 2 * TEXT_LIMIT)), TEXT_LIMIT);
}

/** More is masked than is kept, since half of a secret no longer looks like one. */
function ending(output: string): string {
  return maskText(output.slice(-2 * TEXT_LIMIT)).slice(-TEXT_LIMIT);
}
