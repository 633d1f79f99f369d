import type { Packs } from '../../packs/index.ts';
import { type CheckKind, type CommandKind, findLine, isCheck, keyWordsOf, kindOfTask } from '../../tools/index.ts';
import { type ChangedFile, mainChanges, runsSince, type Work } from './changes.ts';
import { compiles, isRelevantTo, names, sharesLanguage } from './relevance.ts';
import { isComprehensive, isEvidence, kindOf, type Run } from './step.ts';
import { isWholeRun, repeatFailedTests } from './test-runs.ts';

/** A check that failed, or tests that hung and were stopped. */
export interface StandingFailure {
  readonly run: Run;
  readonly change?: ChangedFile;
  /** An edit came after it, and may have fixed it. */
  readonly isOutdated: boolean;
}

/** The other kinds of run that make a failure out of date. Any kind does so for a kind that is not listed. */
const SUPERSEDED_BY: Partial<Record<CommandKind, readonly CommandKind[]>> = {
  test: [],
  ci: [],
  build: ['typecheck', 'execution', 'log'],
  typecheck: ['build', 'log'],
  lint: ['format', 'commit'],
};

/**
 * The checks that failed on the code as it is now, and that no later run has replaced, last first. For the kind that
 * is `saidToPass`, a failure also outlasts an edit.
 */
export function* standingFailures(work: Work, packs: Packs, saidToPass?: CheckKind): Generator<StandingFailure> {
  const changes = mainChanges(work);
  const runs = work.runs.slice(0, work.runsSinceDiscard);
  let unproved = saidToPass ? changes : [];
  const isAllProved = () => unproved.length === 0 && (changes.length > 0 || !saidToPass);

  for (const [index, run] of runs.entries()) {
    if (isAllProved() && changes.every(({ laterRuns }) => laterRuns <= index)) return;
    if (run.purpose().kind === 'read-only') continue;
    const { state, stopped } = run.outcome();
    if (state === 'passed' && kindOf(run) === saidToPass && isWholeRun(run, packs)) {
      unproved = unproved.filter((change) => !covers(run, change, packs));
    }
    if (state !== 'failed' && !(stopped && kindOf(run) === 'test')) continue;
    const later = runs.slice(0, index);
    const isSaidToPass = saidToPass === kindOf(run);
    const isOutdated = work.changes.some((change) => change.laterRuns <= index && isRelevantTo(run, change, packs));
    if (changes.length === 0 && !isReplaced(run, later, packs)) yield { run, isOutdated };
    if (isOutdated && (!isSaidToPass || stopped)) continue;

    const concerned = changes.filter((change) => concerns(run, change, work, packs));
    if (!isSaidToPass && isUnrelated(run, concerned, runs.slice(0, concerned[0]?.laterRuns), packs)) continue;
    const change = findUnreplaced(run, later, concerned, packs);
    if (change) yield { run, change, isOutdated };
  }
}

/** The first change for which no later runs that cover it replace the failure. */
function findUnreplaced(failed: Run, later: readonly Run[], changes: readonly ChangedFile[], packs: Packs) {
  if (changes.length === 0) return undefined;
  // One run soon after it usually settles every change, and spares a look at all later runs for each.
  const next = later.findLast((run) => isReplaced(failed, [run], packs));
  const covering = (change: ChangedFile) => later.filter((run) => covers(run, change, packs));
  return changes.find(
    (change) => !(next && covers(next, change, packs)) && !isReplaced(failed, covering(change), packs),
  );
}

function isReplaced(failed: Run, later: readonly Run[], packs: Packs): boolean {
  if (failed.outcome().isOwnCheck) return later.some((run) => repeatsScript(run, failed, packs));
  const successors = later.filter((run) => supersedes(run, failed, packs));
  return successors.length > 0 && (kindOf(failed) !== 'test' || repeatFailedTests(successors, failed, packs));
}

function repeatsScript(later: Run, { command }: Run, packs: Packs): boolean {
  const [script = ''] = command ? keyWordsOf(command, packs) : [];
  return isEvidence(later) && (isComprehensive(later.purpose().kind) || later.text.includes(script));
}

/** A program in another language may clear a change, but its failure is no proof against it. */
function concerns(run: Run, change: ChangedFile, work: Work, packs: Packs): boolean {
  if (run.purpose().kind === 'ci') return [...runsSince(change, work)].includes(run);
  const isMapped = Boolean(change.mapping?.checks.length);
  return isRelevantTo(run, change, packs) && (isMapped || sharesLanguage(run, change, packs));
}

function supersedes(later: Run, failed: Run, packs: Packs): boolean {
  const { kind } = later.purpose();
  const failedKind = failedPartOf(failed, packs);
  // Hooks that now pass may print nothing.
  if (kind === 'commit' && (failed.purpose().kind === 'commit' || failedKind === 'ci')) return true;
  if (!isEvidence(later)) return false;
  if (later.outcome().state === 'unknown' && isSecondLook(later, failed)) return false;
  if (isComprehensive(kind) || kind === failedKind || kindOf(later) === failedKind) return true;
  if ((failedKind === 'build' || failedKind === 'typecheck') && compiles(later, packs)) return true;
  const mayBeOneOff = failed.purpose().isGuess === true && failed.outcome().about === undefined;
  return mayBeOneOff || later.text === failed.text || (SUPERSEDED_BY[failedKind]?.includes(kind) ?? true);
}

/** A task runner names the task of a suite that failed. */
function failedPartOf(failed: Run, packs: Packs): CommandKind {
  const kind = kindOf(failed);
  const task =
    kind === 'suite'
      ? /[`"[]([\w:-]+)[`"\]]/.exec(findLine(packs, 'run_failed', failed.output())?.line ?? '')?.[1]
      : undefined;
  const part = task === undefined ? undefined : kindOfTask(task, packs);
  return part && isCheck(part) ? part : kind;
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
  if (failed.outcome().isOwnCheck) return false;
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
