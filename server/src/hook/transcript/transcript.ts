import type { TranscriptEntry } from './entry.ts';

/** One agent's record of a conversation. Nothing is read until entries are asked for. */
export interface Transcript {
  /** Last first, without the work of subagents. Each call reads afresh. */
  readonly ownEntries: () => Iterable<TranscriptEntry>;
  readonly subagent: (id: string) => Transcript | undefined;
}

type Sleep = (milliseconds: number) => void;

const PAUSE_MS = 50;
const MOST_PAUSES = 20;

/**
 * What happened, last first, with the work of subagents in its place. A delegation stays only where that work cannot
 * be seen.
 */
export function* entriesOf(transcript: Transcript, followed = new Set<string>()): Generator<TranscriptEntry> {
  let delegated: TranscriptEntry[] = [];
  for (const entry of transcript.ownEntries()) {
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

/**
 * TaskCompleted can fire before the calls of the same reply are on disk. This waits until the call that completes the
 * task is there, and every command before it has its result.
 */
export function awaitTaskCompletion(transcript: Transcript, taskId: string | undefined, sleep: Sleep): void {
  waitUntil(() => hasCaughtUp(transcript, taskId), sleep);
}

/** Whether something is true of the transcript within about a second. The host writes it with a delay. */
export function waitUntil(test: () => boolean, sleep: Sleep): boolean {
  for (let pauses = 0; pauses < MOST_PAUSES; pauses++) {
    if (test()) return true;
    sleep(PAUSE_MS);
  }
  return false;
}

function hasCaughtUp(transcript: Transcript, taskId: string | undefined): boolean {
  let sawCompletion = false;
  for (const entry of entriesOf(transcript)) {
    if (entry.kind === 'prompt') break;
    if (entry.kind === 'shell') {
      if (entry.result().ending === 'awaited') return false;
      if (sawCompletion) break;
    }
    if (entry.kind === 'tool' && entry.task?.status === 'completed' && entry.task.id === taskId) {
      // One that has its result is an earlier attempt, which was refused.
      sawCompletion ||= entry.result() === undefined;
    }
  }
  return sawCompletion;
}
