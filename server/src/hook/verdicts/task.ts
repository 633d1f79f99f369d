import type { HookEvent } from '../event.ts';
import { workOf } from '../ledger/changes.ts';
import { standingFailures } from '../ledger/failures.ts';
import { type Ledger, withLedger } from '../ledger/ledger.ts';
import { projectOf } from '../ledger/project.ts';
import { standingProof } from '../ledger/proofs.ts';
import type { LedgerStep } from '../ledger/step.ts';
import type { Objection, RuleContext } from '../rule.ts';
import { awaitTaskCompletion, type Transcript } from '../transcript/transcript.ts';
import { ruleOnFailure } from './failure.ts';
import { mostSerious, onlyWarns } from './judge.ts';
import { ruleOnFinding } from './proof.ts';
import { ruleOnUnchecked } from './unchecked.ts';

/** Holds the completion of a task, which is a claim without words, against what ran while it was open. */
export function judgeTask(transcript: Transcript, event: HookEvent, context: RuleContext): Objection | undefined {
  awaitTaskCompletion(transcript, event.task?.id, context.sleep);
  const project = projectOf(event, context);
  return withLedger(transcript, project, (ledger) => {
    const work = workOf(stepsOfTask(event.task?.id, ledger), project);
    // A task that changed no code may well have been to find out what fails.
    if (work.changes.length === 0) return undefined;
    const failures = Array.from(standingFailures(work, project.packs), (failure) => ruleOnFailure(failure, project));
    const finding = ruleOnFinding(standingProof(work, project.packs), project);
    const ruling = mostSerious([...failures, finding, ruleOnUnchecked({ work, ledger, project })]);
    if (!ruling?.repair) return undefined;
    return {
      reason: `The task is marked as completed, but ${ruling.fact}.`,
      repair: [ruling.repair()],
      warnOnly: onlyWarns(ruling),
    };
  });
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
