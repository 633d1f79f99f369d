import { entriesOf } from './entries.ts';
import type { Transcript } from './transcript.ts';

const PAUSE_MS = 50;
const MOST_PAUSES = 20;

/**
 * TaskCompleted can fire before the calls of the same reply are on disk. This waits until the call that completes the
 * task is there, and every command before it has its result.
 */
export function awaitTaskCompletion(transcript: Transcript, taskId: string | undefined): void {
  soonHolds(() => hasCaughtUp(transcript, taskId));
}

/** Whether something is true of the transcript within about a second. The client writes it with a delay. */
export function soonHolds(test: () => boolean): boolean {
  for (let pauses = 0; pauses < MOST_PAUSES; pauses++) {
    if (test()) return true;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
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
