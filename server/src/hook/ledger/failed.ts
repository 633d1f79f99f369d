import type { Packs } from '../../packs/packs.ts';
import type { CheckKind } from '../claims/closeout.ts';
import { type Change, runsSince, type Work } from './changes.ts';
import { code, type Fault } from './fault.ts';
import { bearsOn, names, sharesLanguage } from './relevance.ts';
import { isCheck, isComprehensive, type Run, type RunKind } from './step.ts';

/** The other kinds of run whose success makes a failure out of date. */
const SUPERSEDED_BY: Partial<Record<RunKind, readonly RunKind[]>> = {
  test: [],
  build: ['test', 'typecheck', 'execution'],
  typecheck: ['build'],
  lint: ['format', 'commit'],
};

/**
 * The checks that failed on the code as it is now, and that no later run has replaced, last first.
 * `vouchedFor` are the kinds that the agent says pass.
 */
export function* standingFailures(work: Work, vouchedFor: readonly CheckKind[], packs: Packs): Generator<Fault> {
  const sources = work.changes.filter(({ role }) => role === 'source');
  const changes = sources.length > 0 ? sources : work.changes;
  const oldest = changes.at(-1);
  // A failure that an edit may have mended still stands against a claim that this very check passes.
  const runs = oldest && vouchedFor.length === 0 ? runsSince(oldest, work) : work.runs;

  for (const [index, run] of runs.entries()) {
    if (run.purpose().kind === 'read-only' || run.outcome().state !== 'failed') continue;
    const isVouchedFor = vouchedFor.some((kind) => kind === kindOf(run));
    const later = runs.slice(0, index);
    const concerned = changes.filter((change) => bearsOn(run, change, packs) && sharesLanguage(run, change));
    if (changes.length === 0 && isCheck(kindOf(run)) && !later.some((other) => supersedes(other, run))) {
      yield faultOf(run);
    }

    const isOutdated = work.changes.some((change) => change.laterRuns <= index && bearsOn(run, change, packs));
    if (isOutdated && !isVouchedFor) continue;
    if (!isVouchedFor && isBeside(run, concerned, runs.slice(0, concerned[0]?.laterRuns), packs)) continue;
    const isReplaced = (change: Change) =>
      later.some((other) => supersedes(other, run) && covers(other, change, packs));
    const change = concerned.find((each) => !isReplaced(each));
    if (change) yield { ...faultOf(run), change };
  }
}

/** The kind of check that a run turned out to be. */
export function kindOf(run: Run): RunKind {
  return run.outcome().about ?? run.purpose().kind;
}

function supersedes(later: Run, failed: Run): boolean {
  const { kind } = later.purpose();
  if (kind === 'read-only') return false;
  const failedKind = kindOf(failed);
  const { state } = later.outcome();
  // Hooks that now pass may print nothing.
  if (kind === 'commit' && failed.purpose().kind === 'commit') return true;
  if (state === 'void') return false;
  // Running the same tests again to read their errors mends nothing.
  if (state === 'unknown' && failedKind === 'test' && later.text === failed.text) return false;
  if (isComprehensive(kind) || kind === failedKind || kindOf(later) === failedKind) return true;
  return SUPERSEDED_BY[failedKind]?.includes(kind) ?? true;
}

function covers(run: Run, change: Change, packs: Packs): boolean {
  return run.purpose().kind === 'format' || run.purpose().kind === 'commit' || bearsOn(run, change, packs);
}

/**
 * Whether a failure has little to do with the changes, when another check found nothing wrong with them: a lint or
 * type error that names none of them, or a crash of a one-off program.
 */
function isBeside(failed: Run, changes: readonly Change[], runs: readonly Run[], packs: Packs): boolean {
  const kind = kindOf(failed);
  const namesChange = changes.some((change) => names(failed.output(), change));
  const isSecondOpinion = (run: Run) =>
    isCheck(run.purpose().kind) &&
    ['passed', 'unknown'].includes(run.outcome().state) &&
    changes.some((change) => bearsOn(run, change, packs));
  if (kind === 'execution' || kind === 'probe') {
    return !(namesChange || changes.some((change) => names(failed.text, change))) || runs.some(isSecondOpinion);
  }
  return (kind === 'lint' || kind === 'typecheck') && !namesChange && runs.some(isSecondOpinion);
}

function faultOf(run: Run): Fault {
  return { fact: `the last ${code(run.written)} failed (${code(run.outcome().cause ?? '')})`, failedRun: run };
}
