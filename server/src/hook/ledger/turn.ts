import type { Packs } from '../../packs/index.ts';
import { lazy } from '../../system/index.ts';
import { type Work, workOf } from './changes.ts';
import { type Ledger, turnsOf } from './ledger.ts';
import type { ProjectContext } from './project.ts';
import type { LedgerStep, Run } from './step.ts';
import { type WeakenedTest, weakenedTests } from './weakened.ts';

/** The latest turn of a ledger, with what several kinds of claim ask about it. Lists are last first. */
export interface Turn {
  readonly ledger: Ledger;
  readonly project: ProjectContext;
  readonly packs: Packs;
  readonly steps: readonly LedgerStep[];
  readonly runs: readonly Run[];
  /** What the user asked for in it, and in the turns just before. */
  readonly prompts: () => readonly string[];
  readonly work: Work;
  readonly changedCode: boolean;
  /** Its own work, or else everything since the start of the last turn that changed source code. */
  readonly latestWork: () => Work;
  readonly weakened: () => readonly WeakenedTest[];
  /** The conversation goes further back than is read. */
  readonly isCutOff: () => boolean;
}

const PROMPTS_KEPT = 3;

export function latestTurn(ledger: Ledger, project: ProjectContext): Turn {
  const [steps = []] = turnsOf(ledger);
  const work = workOf(steps, project);
  const changedCode = work.changes.length > 0;
  return {
    ledger,
    project,
    packs: project.packs,
    steps,
    runs: steps.filter((step) => step.kind === 'run'),
    prompts: lazy(() => promptsOf(ledger)),
    work,
    changedCode,
    latestWork: lazy(() => (changedCode ? work : (earlierWork(ledger, project) ?? work))),
    weakened: lazy(() => weakenedTests(steps, ledger, project)),
    isCutOff: lazy(() => [...ledger].some(({ kind }) => kind === 'horizon')),
  };
}

function promptsOf(ledger: Ledger): string[] {
  const prompts: string[] = [];
  for (const step of ledger) if (step.kind === 'prompt' && prompts.push(step.text) === PROMPTS_KEPT) break;
  return prompts;
}

function earlierWork(ledger: Ledger, project: ProjectContext): Work | undefined {
  const steps: LedgerStep[] = [];
  for (const turn of turnsOf(ledger)) {
    for (const step of turn) steps.push(step);
    if (!turn.some(({ kind }) => kind === 'edit')) continue;
    const work = workOf(steps, project);
    const changes = work.changes.filter(({ role }) => role === 'source');
    if (changes.length > 0) return { ...work, changes };
  }
  return undefined;
}
