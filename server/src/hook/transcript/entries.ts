import { lazy } from '../../system/index.ts';
import { type LazyResult, entryOfCall, subjectOf } from './calls.ts';
import type { TranscriptEntry } from './entry.ts';
import { type ConversationRecord, isBookkeeping, parseRecord, peekAnsweredCalls, taggedText } from './records.ts';
import { type LaterOutput, outputsSoFar } from './reports.ts';
import { readUserShellResult } from './shell-result.ts';
import type { Transcript } from './transcript.ts';

/** Reading from the end, every outcome is met before the call that it belongs to. */
interface Later {
  readonly answers: Map<string, LazyResult>;
  readonly reports: LaterOutput[];
  userShellOutput: string;
}

/**
 * What happened, last first, with the work of subagents in its place. A delegation stays only where that work cannot
 * be seen. File order is followed, because the chain of parent ids misses parallel results.
 */
export function* entriesOf(transcript: Transcript, followed = new Set<string>()): Generator<TranscriptEntry> {
  let delegated: TranscriptEntry[] = [];
  for (const entry of ownEntriesOf(transcript)) {
    if (delegated.length > 0) {
      const later = delegated.filter(({ time }) => time >= entry.time);
      yield* later;
      delegated = delegated.slice(later.length);
    }
    const work = delegatedWork(entry, transcript, followed);
    if (work) delegated = [...delegated, ...work].sort((a, b) => Number(a.time < b.time) - Number(a.time > b.time));
    else yield entry;
  }
  yield* delegated;
}

function delegatedWork(
  entry: TranscriptEntry,
  transcript: Transcript,
  followed: Set<string>,
): TranscriptEntry[] | undefined {
  if (entry.kind !== 'delegation' || entry.agentId === undefined) return undefined;
  const { agentId, finishedAt } = entry;
  if (followed.has(agentId)) return [];
  const subagent = finishedAt === undefined ? undefined : transcript.subagent(agentId);
  if (!subagent) return undefined;
  followed.add(agentId);
  // An agent can be resumed later, which a replay must not see.
  return [...entriesOf(subagent, followed)].filter(({ time }) => !finishedAt || time <= finishedAt);
}

function* ownEntriesOf(transcript: Transcript): Generator<TranscriptEntry> {
  const later: Later = { answers: new Map(), reports: [], userShellOutput: '' };
  let sawInlineWork = false;
  for (const line of transcript.lines()) {
    if (isBookkeeping(line) || keepUnparsedAnswers(line, later)) continue;
    const record = parseRecord(line);
    if (!record) continue;
    for (const result of record.results) later.answers.set(result.callId, { mayBeError: true, read: () => result });
    if (record.inSubagent) sawInlineWork ||= record.calls.length > 0;
    else if (record.speaker === 'person') sawInlineWork = false;

    for (const entry of [...entriesOfCalls(record, later), ...entriesOfText(record, later)]) {
      const isShownInline = sawInlineWork && !record.inSubagent && entry.kind === 'delegation';
      if (!isShownInline || entry.finishedAt === undefined) yield entry;
    }
  }
}

function keepUnparsedAnswers(line: Buffer, { answers }: Later): boolean {
  const callIds = peekAnsweredCalls(line);
  for (const id of callIds) {
    const read = lazy(() => parseRecord(line)?.results.find(({ callId }) => callId === id));
    answers.set(id, { mayBeError: line.includes('"is_error":true'), read });
  }
  return callIds.length > 0;
}

function entriesOfCalls({ calls, time, cwd }: ConversationRecord, { answers, reports }: Later): TranscriptEntry[] {
  return calls.toReversed().flatMap((call) => {
    const answer = answers.get(call.id);
    answers.delete(call.id);
    const laterReports = outputsSoFar(reports);
    reports.push({ subject: subjectOf(call), text: () => answer?.read()?.text });
    return entryOfCall(call, answer, { time, cwd }, laterReports) ?? [];
  });
}

function entriesOfText(record: ConversationRecord, later: Later): TranscriptEntry[] {
  const { speaker, text, time, cwd } = record;
  if (speaker === 'client') return entriesOfClientText(record, later);
  if (record.inSubagent) return [];
  if (speaker === 'agent') return text ? [{ kind: 'remark', text, time, cwd }] : [];
  return [{ kind: speaker === 'person' ? 'prompt' : 'summary', text, time, cwd }];
}

function entriesOfClientText({ text, time, cwd }: ConversationRecord, later: Later): TranscriptEntry[] {
  if (text.startsWith('<bash-stdout>')) later.userShellOutput = text;
  if (text.startsWith('<bash-input>')) {
    const result = readUserShellResult(later.userShellOutput);
    const command = taggedText(text, 'bash-input') ?? '';
    return [{ kind: 'shell', command, dialect: 'posix', result: () => result, laterReadsOf: () => [], time, cwd }];
  }

  const notifications = text.split(/(?=<task-notification>)/).reverse();
  return notifications.flatMap((notification) => {
    const taskId = taggedText(notification, 'task-id');
    if (taskId === undefined) return [];
    later.reports.push({ subject: taskId, text: () => notification });
    if (!taggedText(notification, 'summary')?.startsWith('Agent')) return [];
    const report = taggedText(notification, 'result') ?? '';
    return { kind: 'delegation', agentId: taskId, finishedAt: time, report, time, cwd };
  });
}
