import { pathFrom } from '../../shell/folder.ts';
import { LIMITS } from '../../system/limits.ts';
import { entriesOf } from '../transcript/entries.ts';
import type { Entry } from '../transcript/entry.ts';
import type { Transcript } from '../transcript/transcript.ts';
import type { Setting } from './setting.ts';
import { stepsOfShell } from './shell-steps.ts';
import type { Run, Step } from './step.ts';
import { unseenRun } from './unseen.ts';
import { findIn } from './vocabulary.ts';

/** Edits and runs, last first. It can be gone through many times, and reads only as far back as anyone has gone. */
export type Ledger = Iterable<Step>;

/** Lends a ledger to `use`, and then closes the transcript. */
export function withLedger<Result>(transcript: Transcript, setting: Setting, use: (ledger: Ledger) => Result): Result {
  const unread = stepsOf(transcript, setting);
  const read: Step[] = [];
  function* steps(): Generator<Step> {
    for (let index = 0; ; index++) {
      const step = read[index] ?? unread.next().value;
      if (!step) return;
      read[index] = step;
      yield step;
    }
  }
  try {
    return use({ [Symbol.iterator]: steps });
  } finally {
    unread.return(undefined);
  }
}

/** The steps of each turn, the current one first. */
export function* turnsOf(ledger: Ledger): Generator<Step[]> {
  const turn: Step[] = [];
  for (const step of ledger) {
    if (step.kind === 'prompt') yield turn.splice(0);
    else turn.push(step);
  }
  yield turn;
}

export function findRun(steps: Iterable<Step>, test: (run: Run) => boolean): Run | undefined {
  for (const step of steps) {
    if (step.kind === 'run' && test(step)) return step;
  }
  return undefined;
}

function* stepsOf(transcript: Transcript, setting: Setting): Generator<Step, undefined> {
  let oldest: Entry | undefined;
  let earlierEntries = 0;
  for (const entry of entriesOf(transcript)) {
    if (earlierEntries > 0 || entry.kind === 'prompt') earlierEntries++;
    if (earlierEntries > LIMITS.earlierTranscriptEntries) break;
    oldest = entry;
    yield* stepsOfEntry(entry, setting);
  }
  // A conversation that starts from a summary went on in another file.
  if (earlierEntries > LIMITS.earlierTranscriptEntries || oldest?.kind === 'summary') yield unseenRun();
}

function stepsOfEntry(entry: Entry, setting: Setting): Step[] {
  switch (entry.kind) {
    case 'prompt':
      return [{ kind: 'prompt' }];
    case 'edit': {
      const path = pathFrom(pathFrom('.', entry.cwd || setting.cwd), entry.path) ?? entry.path;
      return [{ kind: 'edit', path, replacements: entry.replacements }];
    }
    case 'shell':
      return stepsOfShell(entry, setting);
    case 'delegation':
      return [unseenRun()];
    case 'tool':
      if (entry.task?.status === 'in_progress') return [{ kind: 'task-start', taskId: entry.task.id }];
      return findIn(setting.packs, 'checking_tool', entry.name) && !entry.result()?.failed ? [unseenRun()] : [];
    default:
      return [];
  }
}
