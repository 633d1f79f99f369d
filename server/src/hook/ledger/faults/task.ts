import { workOf } from '../changes.ts';
import { standingFailures } from './failed.ts';
import type { Fault } from './fault.ts';
import type { Ledger } from '../ledger.ts';
import type { Setting } from '../setting.ts';
import type { Step } from '../step.ts';
import { findUnchecked } from './unchecked.ts';

/** What the ledger holds against completing a task, gravest first. */
export function* taskFaults(
  taskId: string | undefined,
  ledger: Ledger,
  setting: Setting,
): Generator<Fault | undefined> {
  const work = workOf(stepsOfTask(taskId, ledger), setting);
  // A task that changed no code may well have been to find out what fails.
  if (work.changes.length === 0) return;
  yield* standingFailures(work, [], setting.packs);
  yield findUnchecked(work, ledger, setting);
}

/** What happened since the task was started, or else in this turn. */
function stepsOfTask(taskId: string | undefined, ledger: Ledger): Step[] {
  const steps: Step[] = [];
  let turnLength: number | undefined;
  for (const step of ledger) {
    if (step.kind === 'task-start' && step.taskId === taskId) return steps;
    if (step.kind === 'prompt') turnLength ??= steps.length;
    steps.push(step);
  }
  return steps.slice(0, turnLength);
}
