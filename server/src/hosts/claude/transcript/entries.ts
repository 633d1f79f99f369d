import type { TranscriptEntry } from '../../../hook/index.ts';
import { type LaterOutput, outputsSoFar } from '../../transcripts/later-outputs.ts';
import { entryOfCall, type LazyResult, subjectOf, WORKFLOW, worktreeOf } from './calls.ts';
import { type ConversationRecord, isBookkeeping, parseRecord, peekAnsweredCalls, taggedText } from './records.ts';
import { eventsIn, readUserShellResult } from './shell-result.ts';

/** Reading from the end, every result comes before the call that it belongs to. */
interface LaterRecords {
  readonly answers: Map<string, LazyResult>;
  readonly reports: LaterOutput[];
  userShellOutput: string;
}

export interface TranscriptLine {
  readonly bytes: Buffer;
  /** Reads it once more, so that the results of a long turn need not stay in memory. */
  readonly again: () => Buffer;
}

/** The entries in a transcript's lines, both last first. File order is used: parent ids miss parallel results. */
export function* entriesIn(lines: Iterable<TranscriptLine>): Generator<TranscriptEntry> {
  const later: LaterRecords = { answers: new Map(), reports: [], userShellOutput: '' };
  let sawInlineWork = false;
  for (const line of lines) {
    if (isBookkeeping(line.bytes) || keepUnparsedAnswers(line, later)) continue;
    const record = parseRecord(line.bytes);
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

function keepUnparsedAnswers({ bytes, again }: TranscriptLine, { answers }: LaterRecords): boolean {
  const callIds = peekAnsweredCalls(bytes);
  for (const id of callIds) {
    const read = () => parseRecord(again())?.results.find(({ callId }) => callId === id);
    answers.set(id, { mayBeError: bytes.includes('"is_error":true'), read });
  }
  return callIds.length > 0;
}

function entriesOfCalls(
  { calls, time, cwd }: ConversationRecord,
  { answers, reports }: LaterRecords,
): TranscriptEntry[] {
  return calls.toReversed().flatMap((call) => {
    const answer = answers.get(call.id);
    answers.delete(call.id);
    const laterReports = outputsSoFar(reports);
    const entry = entryOfCall(call, answer, { time, cwd }, laterReports);
    // A monitor shows a log or a task through its events, and not in its result. No other entry is kept in memory.
    const monitor = call.name === 'Monitor' && entry?.kind === 'shell' ? entry : undefined;
    const text = () => (monitor ? monitor.result().output : answer?.read()?.text);
    reports.push({ subject: subjectOf(call), text });
    return entry ?? [];
  });
}

function entriesOfText(record: ConversationRecord, later: LaterRecords): TranscriptEntry[] {
  const { speaker, text, time, cwd } = record;
  if (speaker === 'client') return entriesOfClientText(record, later);
  if (record.inSubagent) return [];
  if (speaker === 'agent') return text ? [{ kind: 'remark', text, time, cwd }] : [];
  return [{ kind: speaker === 'person' ? 'prompt' : 'summary', text, time, cwd }];
}

function entriesOfClientText({ text, time, cwd }: ConversationRecord, later: LaterRecords): TranscriptEntry[] {
  if (text.startsWith('<bash-stdout>')) later.userShellOutput = text;
  if (text.startsWith('<bash-input>')) {
    const result = readUserShellResult(later.userShellOutput);
    const command = taggedText(text, 'bash-input') ?? '';
    return [
      {
        kind: 'shell',
        command,
        dialect: 'posix',
        byUser: true,
        result: () => result,
        laterReadsOf: () => [],
        time,
        cwd,
      },
    ];
  }

  const notifications = text.split(/(?=<task-notification>)/).reverse();
  return notifications.flatMap((notification): TranscriptEntry | [] => {
    const taskId = taggedText(notification, 'task-id');
    if (taskId === undefined) return [];
    later.reports.push({ subject: taskId, text: () => notification });
    const summary = taggedText(notification, 'summary') ?? '';
    if (summary.startsWith('Monitor')) {
      const result = () => ({ failed: false, output: eventsIn(notification) });
      return { kind: 'tool', name: 'Monitor', isPoll: true, result, time, cwd };
    }
    const isWorkflow = /^(?:Dynamic w|W)orkflow/.test(summary);
    if (!isWorkflow && !summary.startsWith('Agent')) return [];
    const report = taggedText(notification, 'result') ?? '';
    // Only what follows the report is the client's own word.
    const footer = notification.slice(notification.lastIndexOf('</result>') + 1);
    const [worktreePath, worktreeBranch] = ['worktreePath', 'worktreeBranch'].map((tag) => taggedText(footer, tag));
    return {
      kind: 'delegation',
      agentId: isWorkflow ? WORKFLOW + taskId : taskId,
      finishedAt: time,
      report,
      worktree: worktreeOf({ worktreePath, worktreeBranch }),
      time,
      cwd,
    };
  });
}
