import { loadPacks } from '../../../packs/packs.ts';
import { errorCode, messageOf } from '../../../system/errors.ts';
import { paced } from '../../../system/pacing.ts';
import type { Control } from '../../result.ts';
import type { CommandCheck } from '../../spec/check.ts';
import { Stage } from '../../worlds/stage.ts';
import { surveyProject } from '../../worlds/survey.ts';
import type { ControlOptions, Passed } from '../controls.ts';
import { findHazard } from './hazards.ts';
import { Memory } from './memory.ts';
import { studyCommand } from './subject.ts';
import { type Bench, inconclusive, ROUNDS, Trial } from './trial.ts';

/** Quick commands go through each world together. A slower one is worth a change of world of its own. */
const QUICK_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Entrant {
  readonly trial: Trial;
  readonly durationMs: number;
  readonly settle: (control: Control) => void;
}

/** Runs commands in broken copies of the project, within the time budget. Each gets exactly one verdict. */
export async function runExperiments(passed: readonly Passed<CommandCheck>[], options: ControlOptions): Promise<void> {
  const { root, env, budgetMs } = options;
  const deadline = performance.now() + budgetMs;
  const budget = new AbortController();
  const timer = setTimeout(() => budget.abort(), Math.min(budgetMs, LONGEST_TIMER_MS));
  const signal = AbortSignal.any([budget.signal, ...(options.signal ? [options.signal] : [])]);
  const outOfTime = inconclusive(
    'none',
    `the ${budgetMs / 1000} s for controls are not enough; raise --control-budget`,
  );
  const open = new Set(passed);
  let stage: Stage | undefined;

  try {
    const survey = await surveyProject(root, signal);
    const memory = new Memory(survey, env);
    const packs = loadPacks({ env, projectFolder: root });
    const entrants: Entrant[] = [];
    for await (const entry of paced(passed, signal)) {
      const subject = studyCommand(entry.check, survey, options.specPath);
      const key = memory.keyOf(subject);
      const settle = (control: Control) => {
        if (!control.remembered && control !== outOfTime) memory.store(key, control);
        open.delete(entry);
        entry.onVerdict(control);
      };
      const hazard = findHazard(subject.trace, root, packs);
      const known = hazard
        ? inconclusive('none', `it is not run again, because ${hazard}`)
        : options.cache && memory.recall(key);
      if (known) settle(known);
      else entrants.push({ trial: new Trial(subject, entry.onStep), durationMs: entry.durationMs, settle });
    }

    for (const group of groupsOf(entrants)) {
      if (group.some(({ durationMs }) => performance.now() + durationMs > deadline)) break;
      stage ??= new Stage(survey, env);
      await runTogether(group, { stage, realEnv: env, signal });
    }
    for (const { onVerdict } of open) onVerdict(outOfTime);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!budget.signal.aborted && errorCode(error) === undefined) throw error;
    const control = budget.signal.aborted
      ? outOfTime
      : inconclusive('none', `the project could not be copied: ${messageOf(error)}`);
    for (const { onVerdict } of open) onVerdict(control);
  } finally {
    clearTimeout(timer);
    await stage?.remove();
  }
}

/** The quickest first, so that a long suite cannot use up the time of the others. */
function groupsOf(entrants: readonly Entrant[]): Entrant[][] {
  const quick = entrants.filter(({ durationMs }) => durationMs < QUICK_MS);
  const slow = entrants.filter((entrant) => !quick.includes(entrant)).sort((a, b) => a.durationMs - b.durationMs);
  return [quick, ...slow.map((entrant) => [entrant])].filter((group) => group.length > 0);
}

async function runTogether(group: readonly Entrant[], bench: Bench): Promise<void> {
  const undecided = new Set(group);
  for (const round of ROUNDS) {
    for (const entrant of undecided) {
      const control = await round(entrant.trial, bench);
      if (!control) continue;
      undecided.delete(entrant);
      entrant.settle(control);
    }
  }
}
