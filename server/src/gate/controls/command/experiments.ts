import { loadPacks } from '../../../packs/index.ts';
import { errorCode, findSandbox, lazy, messageOf, type Sandbox, SandboxError } from '../../../system/index.ts';
import { type Confinement, type Control, inconclusive } from '../../result.ts';
import type { CommandCheck } from '../../spec/check.ts';
import { CopyStage } from '../../worlds/copy-stage.ts';
import { OverlayStage } from '../../worlds/overlay-stage.ts';
import type { Stage } from '../../worlds/stage.ts';
import type { ControlOptions, Passed } from '../controls.ts';
import { Memory } from './memory.ts';
import { judgeRunWithoutTests } from './no-tests.ts';
import { studyCommands, type Subject } from './subject.ts';
import { ROUNDS, Trial } from './trial.ts';
import { isKnownToOnlyRead, whyNotRepeated } from './unconfined.ts';

/** Quick commands go through each world together. A slower one is worth a change of world of its own. */
const QUICK_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A check whose control has no verdict yet. */
interface Open extends Passed<CommandCheck> {
  readonly subject: Subject;
  readonly settle: (control: Control) => void;
}

interface Running extends Open {
  readonly trial: Trial;
  readonly confinement: Confinement;
}

/** Runs commands in broken worlds, within the time budget. Each gets exactly one verdict. */
export async function runExperiments(passed: readonly Passed<CommandCheck>[], options: ControlOptions): Promise<void> {
  const { budgetMs } = options;
  const budget = new AbortController();
  const timer = setTimeout(() => budget.abort(), Math.min(budgetMs, LONGEST_TIMER_MS));
  const signal = AbortSignal.any([budget.signal, ...(options.signal ? [options.signal] : [])]);
  const deadline = performance.now() + budgetMs;
  const unsettled = new Set(passed);
  let rest = inconclusive('none', `the ${budgetMs / 1000} s for controls are not enough; raise --control-budget`);

  try {
    const subjects = await studyCommands(
      passed.map(({ check }) => check),
      options,
      signal,
    );
    const memory = new Memory(options.env);
    const packs = loadPacks({ env: options.env, projectFolder: options.root, bundledOnly: true });
    const all = passed.flatMap((entry, index) => {
      const subject = subjects[index];
      if (!subject) return [];
      const key = memory.keyOf(subject);
      const settle = (control: Control) => {
        if (!control.remembered && control.strategy !== 'none') memory.store(key, control);
        unsettled.delete(entry);
        entry.onVerdict(control);
      };
      const known =
        judgeRunWithoutTests(subject, entry.output ?? '', packs) ?? (options.cache ? memory.recall(key) : undefined);
      return { ...entry, subject, settle, known };
    });
    for (const { known, settle } of all) if (known) settle(known);
    await runTrials(all, { ...options, signal, deadline });
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!budget.signal.aborted && !(error instanceof SandboxError) && errorCode(error) === undefined) throw error;
    if (!budget.signal.aborted) rest = inconclusive('none', `no world could be built: ${messageOf(error)}`);
  } finally {
    clearTimeout(timer);
  }
  for (const { onVerdict } of unsettled) onVerdict(rest);
}

async function runTrials(
  all: readonly (Open & { readonly known: Control | undefined })[],
  { root, env, unconfined, signal, deadline }: ControlOptions & { signal: AbortSignal; deadline: number },
): Promise<void> {
  const survey = all.find(({ known }) => !known)?.subject.survey;
  if (!survey) return;
  const found = await findSandbox(env, signal);
  const sandbox: Sandbox | undefined = 'problem' in found ? undefined : found;
  const stage: Stage = sandbox?.hasOverlays
    ? new OverlayStage(survey, env, sandbox)
    : new CopyStage(survey, env, sandbox);
  const packs = lazy(() => loadPacks({ env, projectFolder: root }));

  const refusalOf = (subject: Subject): Control | undefined => {
    if (!('problem' in found) || isKnownToOnlyRead(subject)) return undefined;
    if (!unconfined) return { ...inconclusive('none', withoutSandbox(found.problem)), needsConsent: true };
    const reason = whyNotRepeated(subject, packs());
    return reason === undefined
      ? undefined
      : inconclusive('none', `it is not run again without a sandbox, since ${reason}`);
  };

  try {
    const running: Running[] = [];
    const earlier: CommandCheck[] = [];
    for (const entry of all) {
      const { subject, output, onStep, settle, known } = entry;
      const refusal = refusalOf(subject);
      if (!known && refusal) settle(refusal);
      if (!known && !refusal) {
        const confinement = sandbox?.name ?? (isKnownToOnlyRead(subject) ? 'read-only' : 'unconfined');
        const trial = new Trial(subject, { stage, confinement, earlier: [...earlier], output, signal, onStep });
        running.push({ ...entry, confinement, trial });
      }
      if (!refusal && !subject.roles.onlyReads) earlier.push(entry.check);
    }
    for (const group of groupsOf(running)) {
      if (group.some(({ durationMs }) => performance.now() + durationMs > deadline)) break;
      await runTogether(group);
    }
  } finally {
    await stage.remove();
  }
}

function withoutSandbox(problem: string): string {
  const remedy =
    process.platform === 'linux'
      ? 'Install bubblewrap 0.11 or util-linux 2.35 or later and allow user namespaces'
      : 'Run it on Linux, as in WSL 2';
  return `there is no sandbox to run it in (${problem}). ${remedy}, or consent to a plain copy with --unconfined`;
}

/** The quickest first, so that a long suite cannot use up the time of the others. */
function groupsOf(running: readonly Running[]): Running[][] {
  const quick = running.filter(({ durationMs }) => durationMs < QUICK_MS);
  const slow = running.filter((one) => !quick.includes(one)).sort((a, b) => a.durationMs - b.durationMs);
  return [quick, ...slow.map((one) => [one])].filter((group) => group.length > 0);
}

async function runTogether(group: readonly Running[]): Promise<void> {
  const undecided = new Set(group);
  for (const round of ROUNDS) {
    for (const one of undecided) {
      const control = await round(one.trial);
      if (!control) continue;
      undecided.delete(one);
      one.settle({ ...control, confinement: one.confinement });
    }
  }
}
