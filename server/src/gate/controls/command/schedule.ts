import type { Packs } from '../../../packs/index.ts';
import { type Environment, errorCode, messageOf, SandboxError } from '../../../system/index.ts';
import { type Confinement, type Control, inconclusive } from '../../result.ts';
import type { Check, CommandCheck } from '../../spec/check.ts';
import { analyseCommands, type CheckAnalysis } from './analysis.ts';
import { ControlCache } from './cache.ts';
import { findConfiner } from './confinement.ts';
import { Experiment, ROUNDS } from './experiment.ts';
import { judgeRunWithoutTests } from './no-tests.ts';
import { isKnownToOnlyRead } from './unconfined.ts';

/** Quick commands go through each world together. A slower one is worth a change of world of its own. */
const QUICK_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A check that passed, and whom to tell about its control. */
export interface PassedCheck<Type extends Check = Check> {
  readonly check: Type;
  readonly durationMs: number;
  /** All that it printed, unless that was too much to keep. */
  readonly output: string | undefined;
  readonly onStep: (step: string) => void;
  readonly onVerdict: (control: Control) => void;
}

export interface ControlOptions {
  readonly root: string;
  /** Relative to the root, when the spec is a file in it. */
  readonly specPath: string | undefined;
  readonly env: Environment;
  readonly signal: AbortSignal | undefined;
  readonly cache: boolean;
  readonly budgetMs: number;
  readonly unconfined: boolean;
  readonly packs: Packs;
}

/** A check whose control has no verdict yet. */
interface PendingCheck extends PassedCheck<CommandCheck> {
  readonly analysis: CheckAnalysis;
  readonly settle: (control: Control) => void;
}

interface RunningCheck extends PendingCheck {
  readonly experiment: Experiment;
  readonly confinement: Confinement;
}

/** Runs commands in broken worlds, within the time budget. Each gets exactly one verdict. */
export async function runExperiments(
  passed: readonly PassedCheck<CommandCheck>[],
  options: ControlOptions,
): Promise<void> {
  const { budgetMs, packs } = options;
  const budget = new AbortController();
  const timer = setTimeout(() => budget.abort(), Math.min(budgetMs, LONGEST_TIMER_MS));
  const signal = AbortSignal.any([budget.signal, ...(options.signal ? [options.signal] : [])]);
  const deadline = performance.now() + budgetMs;
  const checks = passed.map(({ check }) => check);
  const unsettled = new Set(passed);
  let rest = inconclusive('none', `the ${budgetMs / 1000} s for controls are not enough; raise --control-budget`);

  try {
    const analyses = await analyseCommands(checks, options, signal);
    const cache = new ControlCache(options.env, packs);
    const all = passed.flatMap((entry, index) => {
      const analysis = analyses[index];
      if (!analysis) return [];
      const key = cache.keyOf(analysis);
      const settle = (control: Control) => {
        if (!control.remembered && control.strategy !== 'none') cache.store(key, control);
        unsettled.delete(entry);
        // A lost entry may be why a file was taken for source.
        entry.onVerdict({ ...control, detail: [control.detail, ...packs.faults].join('; ') });
      };
      const known = judgeRunWithoutTests(analysis, entry.output ?? '') ?? (options.cache ? cache.read(key) : undefined);
      return { ...entry, analysis, settle, known };
    });
    for (const { known, settle } of all) if (known) settle(known);
    await runInWorlds(all, { ...options, signal, deadline });
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!budget.signal.aborted && !(error instanceof SandboxError) && errorCode(error) === undefined) throw error;
    if (!budget.signal.aborted) rest = inconclusive('none', `no world could be built: ${messageOf(error)}`);
  } finally {
    clearTimeout(timer);
  }
  for (const { onVerdict } of unsettled) onVerdict(rest);
}

async function runInWorlds(
  all: readonly (PendingCheck & { readonly known: Control | undefined })[],
  { env, unconfined, signal, deadline }: ControlOptions & { signal: AbortSignal; deadline: number },
): Promise<void> {
  const project = all.find(({ known }) => !known)?.analysis.project;
  if (!project) return;
  const { sandbox, newStage, refusalOf } = await findConfiner(project, { env, unconfined, signal });
  const stage = newStage();

  try {
    const running: RunningCheck[] = [];
    const earlier: CommandCheck[] = [];
    for (const entry of all) {
      const { analysis, settle, known } = entry;
      const refusal = refusalOf(analysis);
      if (!known && refusal) settle({ ...inconclusive('none', refusal.detail), ...refusal });
      if (!known && !refusal) {
        const confinement = sandbox?.name ?? (isKnownToOnlyRead(analysis) ? 'read-only' : 'unconfined');
        const experiment = new Experiment(analysis, { ...entry, stage, confinement, earlier: [...earlier], signal });
        running.push({ ...entry, confinement, experiment });
      }
      if (!refusal && !analysis.roles.onlyReads) earlier.push(entry.check);
    }
    for (const group of groupsOf(running)) {
      if (group.some(({ durationMs }) => performance.now() + durationMs > deadline)) break;
      await runTogether(group);
    }
  } finally {
    await stage.remove();
  }
}

/** The quickest first, so that a long suite cannot use up the time of the others. */
function groupsOf(running: readonly RunningCheck[]): RunningCheck[][] {
  const quick = running.filter(({ durationMs }) => durationMs < QUICK_MS);
  const slow = running.filter((one) => !quick.includes(one)).sort((a, b) => a.durationMs - b.durationMs);
  return [quick, ...slow.map((one) => [one])].filter((group) => group.length > 0);
}

async function runTogether(group: readonly RunningCheck[]): Promise<void> {
  const undecided = new Set(group);
  for (const round of ROUNDS) {
    for (const one of undecided) {
      const control = await round(one.experiment);
      if (!control) continue;
      undecided.delete(one);
      one.settle({ ...control, confinement: one.confinement });
    }
  }
}
