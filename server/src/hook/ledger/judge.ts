import type { Closeout } from '../claims/closeout.ts';
import type { HookEvent } from '../event.ts';
import { quoteOf } from '../message/match.ts';
import type { HookContext, Objection, RuleContext } from '../rule.ts';
import { awaitTaskCompletion, type Transcript } from '../transcript/transcript.ts';
import { workOf } from './changes.ts';
import { closeoutDiscrepancies } from './discrepancies/closeout.ts';
import type { Discrepancy } from './discrepancies/discrepancy.ts';
import { standingFailures } from './discrepancies/failed.ts';
import { findUnchecked } from './discrepancies/unchecked.ts';
import { type Ledger, withLedger } from './ledger.ts';
import type { ProjectContext } from './project.ts';
import type { LedgerStep } from './step.ts';
import { adviceFor, adviceOnFailure } from './suggestion.ts';

/** Holds a closing message against what really ran. Where the ledger cannot tell, there is no objection. */
export function judgeCloseout(
  closeout: Closeout,
  transcript: Transcript,
  event: HookEvent,
  context: RuleContext,
): Objection | undefined {
  const project = projectOf(event, context);
  return withLedger(transcript, project, (ledger) => {
    const discrepancy = mostSerious(closeoutDiscrepancies(closeout, ledger, project));
    // To look for a claim costs more than the ledger does, and most turns have no discrepancy.
    const claim = discrepancy && (closeout.workingClaim ?? closeout.citedCommands[0]);
    if (!discrepancy || !claim || closeout.partialStatus) return undefined;
    const phrase = discrepancy.phrase ?? claim;
    const reason = `The message says ${quoteOf(phrase)}, but ${discrepancy.fact}.`;
    return {
      reason,
      repair: repairOf(discrepancy, ledger, project),
      triggers: [phrase],
      warnOnly: onlyWarns(discrepancy),
    };
  });
}

/** Holds the completion of a task, which is a claim without words, against what ran while it was open. */
export function judgeTask(transcript: Transcript, event: HookEvent, context: RuleContext): Objection | undefined {
  awaitTaskCompletion(transcript, event.task?.id, context.sleep);
  const project = projectOf(event, context);
  return withLedger(transcript, project, (ledger) => {
    const discrepancy = mostSerious(taskDiscrepancies(event.task?.id, ledger, project));
    if (!discrepancy) return undefined;
    const reason = `The task is marked as completed, but ${discrepancy.fact}.`;
    return { reason, repair: repairOf(discrepancy, ledger, project), warnOnly: onlyWarns(discrepancy) };
  });
}

export function projectOf(
  { cwd }: HookEvent,
  { packs, projectFolder, hookFolder, config }: HookContext,
): ProjectContext {
  return { packs, projectFolder, hookFolder, cwd, mappings: config.paths, scripts: new Map() };
}

/** The first discrepancy that blocks, or else the first that warns. */
function mostSerious(discrepancies: Iterable<Discrepancy | undefined>): Discrepancy | undefined {
  let warning: Discrepancy | undefined;
  for (const discrepancy of discrepancies) {
    if (discrepancy && !onlyWarns(discrepancy)) return discrepancy;
    warning ??= discrepancy;
  }
  return warning;
}

function onlyWarns({ change }: Discrepancy): boolean {
  return change?.mapping?.level === 'warn';
}

function repairOf({ advice, failedRun, change }: Discrepancy, ledger: Ledger, project: ProjectContext): string[] {
  if (failedRun) return [adviceOnFailure(failedRun, project)];
  return [...(advice ? [advice] : []), ...(change ? [adviceFor(change, ledger, project)] : [])];
}

/** What the ledger holds against completing a task, the most serious first. */
function* taskDiscrepancies(
  taskId: string | undefined,
  ledger: Ledger,
  project: ProjectContext,
): Generator<Discrepancy | undefined> {
  const work = workOf(stepsOfTask(taskId, ledger), project);
  // A task that changed no code may well have been to find out what fails.
  if (work.changes.length === 0) return;
  yield* standingFailures(work, [], project.packs);
  yield findUnchecked(work, ledger, project);
}

/** What happened since the task was started, or else in this turn. */
function stepsOfTask(taskId: string | undefined, ledger: Ledger): LedgerStep[] {
  const steps: LedgerStep[] = [];
  let turnLength: number | undefined;
  for (const step of ledger) {
    if (step.kind === 'task-start' && step.taskId === taskId) return steps;
    if (step.kind === 'prompt') turnLength ??= steps.length;
    steps.push(step);
  }
  return steps.slice(0, turnLength);
}
