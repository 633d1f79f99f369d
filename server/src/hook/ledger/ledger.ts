import type { Packs } from '../../packs/index.ts';
import { pathFrom } from '../../shell/index.ts';
import { LIMITS } from '../../system/index.ts';
import { findIn, findLine, plainOutput } from '../../tools/index.ts';
import { readCloseout } from '../claims/closeout.ts';
import type { OtherCall, TranscriptEntry } from '../transcript/entry.ts';
import { entriesOf, type Transcript } from '../transcript/transcript.ts';
import { stepsOfShell } from './commands/steps.ts';
import type { ProjectContext } from './project.ts';
import { type LedgerStep, type Run, unseenRun } from './step.ts';

/** A longer prompt that says "the tests pass" is setting a goal. */
const LONGEST_REPORT = 300;

/** Edits and runs, last first. It can be gone through many times, and reads only as far back as anyone has gone. */
export type Ledger = Iterable<LedgerStep>;

/** Lends a ledger to `use`, and then closes the transcript. */
export function withLedger<Result>(
  transcript: Transcript,
  project: ProjectContext,
  use: (ledger: Ledger) => Result,
): Result {
  const unread = stepsOf(transcript, project);
  const read: LedgerStep[] = [];
  function* steps(): Generator<LedgerStep> {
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
export function* turnsOf(ledger: Ledger): Generator<LedgerStep[]> {
  const turn: LedgerStep[] = [];
  for (const step of ledger) {
    if (step.kind === 'prompt') yield turn.splice(0);
    else turn.push(step);
  }
  yield turn;
}

export function findRun(steps: Iterable<LedgerStep>, test: (run: Run) => boolean): Run | undefined {
  for (const step of steps) {
    if (step.kind === 'run' && test(step)) return step;
  }
  return undefined;
}

function* stepsOf(transcript: Transcript, project: ProjectContext): Generator<LedgerStep, undefined> {
  let oldest: TranscriptEntry | undefined;
  let earlierEntries = 0;
  for (const entry of entriesOf(transcript)) {
    if (earlierEntries > 0 || entry.kind === 'prompt') earlierEntries++;
    if (earlierEntries > LIMITS.earlierTranscriptEntries) {
      yield { kind: 'horizon' };
      return;
    }
    oldest = entry;
    yield* stepsOfEntry(entry, project);
  }
  // A conversation that starts from a summary went on in another file.
  if (oldest?.kind === 'summary') yield unseenRun();
  // One that starts with the agent's own words is an excerpt.
  if (oldest?.kind === 'remark') yield { kind: 'horizon' };
}

function stepsOfEntry(entry: TranscriptEntry, project: ProjectContext): LedgerStep[] {
  switch (entry.kind) {
    case 'prompt':
      return [
        unseenRun(
          () => reportsPass(entry.text, project.packs),
          () => entry.text,
        ),
        { kind: 'prompt', text: entry.text },
      ];
    case 'edit':
    case 'failed-edit': {
      return [{ ...entry, path: pathFrom(pathFrom('.', entry.cwd || project.cwd), entry.path) ?? entry.path }];
    }
    case 'shell':
      return stepsOfShell(entry, project);
    case 'delegation':
      return [{ ...unseenRun(), time: entry.time, report: entry.report }];
    case 'unseen':
      return [{ ...unseenRun(), time: entry.time }];
    case 'tool':
      if (entry.task?.status === 'in_progress') return [{ kind: 'task-start', taskId: entry.task.id }];
      return [
        {
          ...unseenRun(
            () => mayHaveChecked(entry, project.packs),
            () => entry.result()?.output ?? '',
          ),
          time: entry.time,
          tool: entry.name,
          wasRefused: () => entry.result()?.failed === true,
        },
      ];
    default:
      return [];
  }
}

/** People run checks in a terminal of their own, and paste or tell the result. */
function reportsPass(prompt: string, packs: Packs): boolean {
  if (findLine(packs, 'tests_passed', plainOutput(prompt))) return true;
  return prompt.length <= LONGEST_REPORT && readCloseout(prompt, packs).passes.length > 0;
}

function mayHaveChecked({ name, isPoll, result }: OtherCall, packs: Packs): boolean {
  if (isPoll) return findLine(packs, 'watcher_passed', plainOutput(result()?.output ?? '')) !== undefined;
  return findIn(packs, 'checking_tool', name) !== undefined && !result()?.failed;
}
