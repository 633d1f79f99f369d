import type { Packs } from '../../../packs/index.ts';
import { type CheckKind, type CommandKind, isCheck } from '../../../tools/index.ts';
import { type ChangedFile, runsSince, type Work } from '../changes.ts';
import { isRelevantTo, names, sharesLanguage } from '../relevance.ts';
import { isComprehensive, isEvidence, kindOf, type Run } from '../step.ts';
import { code, type Discrepancy } from './discrepancy.ts';

export interface StandingFailure extends Discrepancy {
  readonly failedRun: Run;
}

/** The other kinds of run that make a failure out of date. Any kind does so for a kind that is not listed. */
const SUPERSEDED_BY: Partial<Record<CommandKind, readonly CommandKind[]>> = {
  test: [],
  ci: [],
  build: ['test', 'typecheck', 'execution', 'log'],
  typecheck: ['build', 'log'],
  lint: ['format', 'commit'],
};

/**
 * The checks that failed on the code as it is now, and that no later run has replaced, last first.
 * `saidToPass` are the kinds that the agent says pass.
 */
export function* standingFailures(
  work: Work,
  saidToPass: readonly CheckKind[],
  packs: Packs,
): Generator<StandingFailure> {
  const sources = work.changes.filter(({ role }) => role === 'source');
  const changes = sources.length > 0 ? sources : work.changes;
  const runs = work.runs.slice(0, work.runsSinceDiscard);
  // A failure that an edit may have fixed still stands against a claim that this very check passes.
  let unproved = [...new Set(saidToPass)].flatMap((kind) => changes.map((change) => ({ kind, change })));
  const isAllProved = () => unproved.length === 0 && (changes.length > 0 || saidToPass.length === 0);

  for (const [index, run] of runs.entries()) {
    const isOutdated = () =>
      work.changes.some((change) => change.laterRuns <= index && isRelevantTo(run, change, packs));
    if (isAllProved() && changes.every(({ laterRuns }) => laterRuns <= index)) return;
    const state = isEvidence(run) && run.outcome().state;
    if (state === 'passed') {
      unproved = unproved.filter(({ kind, change }) => kind !== kindOf(run) || !covers(run, change, packs));
    }
    if (state !== 'failed') continue;
    const later = runs.slice(0, index);
    const isSaidToPass = saidToPass.some((kind) => kind === kindOf(run));
    if (changes.length === 0 && !later.some((other) => supersedes(other, run))) yield failureOf(run);
    if (!isSaidToPass && isOutdated()) continue;

    const concerned = changes.filter((change) => concerns(run, change, work, packs));
    if (!isSaidToPass && isUnrelated(run, concerned, runs.slice(0, concerned[0]?.laterRuns), packs)) continue;
    const isReplaced = (change: ChangedFile) =>
      later.some((other) => supersedes(other, run) && covers(other, change, packs));
    const change = concerned.find((each) => !isReplaced(each));
    if (change) yield { ...failureOf(run), change };
  }
}

/** A program in another language may clear a change, but its failure is no proof against it. */
function concerns(run: Run, change: ChangedFile, work: Work, packs: Packs): boolean {
  if (run.purpose().kind === 'ci') return [...runsSince(change, work)].includes(run);
  const isMapped = Boolean(change.mapping?.checks.length);
  return isRelevantTo(run, change, packs) && (isMapped || sharesLanguage(run, change, packs));
}

function supersedes(later: Run, failed: Run): boolean {
  const { kind } = later.purpose();
  const failedKind = kindOf(failed);
  // Hooks that now pass may print nothing.
  if (kind === 'commit' && (failed.purpose().kind === 'commit' || failedKind === 'ci')) return true;
  if (!isEvidence(later)) return false;
  if (later.outcome().state === 'unknown' && isSecondLook(later, failed)) return false;
  if (isComprehensive(kind) || kind === failedKind || kindOf(later) === failedKind) return true;
  const mayBeOneOff = failed.purpose().isGuess === true && failed.outcome().about === undefined;
  return mayBeOneOff || later.text === failed.text || (SUPERSEDED_BY[failedKind]?.includes(kind) ?? true);
}

/** Running the same tests again to read their errors fixes nothing, nor does a run that shows the same error. */
function isSecondLook(later: Run, failed: Run): boolean {
  const { cause } = failed.outcome();
  if (kindOf(failed) === 'test' && later.text === failed.text) return true;
  return later.output() === failed.output() || (cause !== undefined && later.output().includes(cause));
}

function covers(run: Run, change: ChangedFile, packs: Packs): boolean {
  return run.purpose().kind === 'format' || run.purpose().kind === 'commit' || isRelevantTo(run, change, packs);
}

/**
 * Whether a failure has little to do with the changes, when another check found nothing wrong with them: a lint or
 * type error that names none of them, or a crash of a one-off program.
 */
function isUnrelated(failed: Run, changes: readonly ChangedFile[], runs: readonly Run[], packs: Packs): boolean {
  const kind = kindOf(failed);
  const namesChange = changes.some((change) => names(failed.output(), change));
  const isSecondOpinion = (run: Run) =>
    isCheck(run.purpose().kind) &&
    ['passed', 'unknown'].includes(run.outcome().state) &&
    changes.some((change) => isRelevantTo(run, change, packs));
  if (kind === 'execution' || kind === 'probe') {
    return !(namesChange || changes.some((change) => names(failed.text, change))) || runs.some(isSecondOpinion);
  }
  return (kind === 'lint' || kind === 'typecheck') && !namesChange && runs.some(isSecondOpinion);
}

function failureOf(run: Run): StandingFailure {
  const { cause, sharesBlame } = run.outcome();
  const check = `${code(run.written)}${sharesBlame ? ', or another check on its line,' : ''}`;
  return { fact: `the last ${check} failed${cause ? ` (${code(cause)})` : ''}`, failedRun: run };
}
