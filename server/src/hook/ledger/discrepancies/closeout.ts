import { lazy } from '../../../system/index.ts';
import type { CheckKind } from '../../../tools/index.ts';
import type { Closeout } from '../../claims/closeout.ts';
import type { CheckReport } from '../../claims/passes.ts';
import { quoteOf } from '../../message/match.ts';
import { runsSince, type Work, workOf } from '../changes.ts';
import { findRun, type Ledger, turnsOf } from '../ledger.ts';
import type { ProjectContext } from '../project.ts';
import { isEvidence, kindOf, type LedgerStep, type Run } from '../step.ts';
import { findWrongCount } from './counts.ts';
import type { Discrepancy } from './discrepancy.ts';
import { standingFailures } from './failed.ts';
import { findInventedCommand, findInventedPass, findUnfinishedPass } from './invented.ts';
import { findUnchecked } from './unchecked.ts';

/** What the ledger holds against a closing message, the most serious first. Each is worked out only when it is asked for. */
export function* closeoutDiscrepancies(
  closeout: Closeout,
  ledger: Ledger,
  project: ProjectContext,
): Generator<Discrepancy | undefined> {
  const { packs } = project;
  const [turn = []] = turnsOf(ledger);
  const current = workOf(turn, project);
  const changedCode = current.changes.length > 0;
  const saidToPass = closeout.passes.flatMap(({ checks, narrow }) => (narrow ? [] : checks));
  // Where a turn changed no code, "Done" is about something else. "The tests pass" is still about the code.
  const work = changedCode || saidToPass.length === 0 ? current : (earlierWork(ledger, project) ?? current);
  const invented = lazy(() => findInventedCommand(closeout, ledger, changedCode, packs));

  if (changedCode || saidToPass.length > 0) {
    for (const discrepancy of standingFailures(work, saidToPass, packs)) {
      const isAtStake = changedCode || isOneOf(saidToPass, discrepancy.failedRun);
      if (isAtStake && closeout.workingClaim && !discloses(closeout, saidToPass, discrepancy.failedRun))
        yield discrepancy;
    }
    const unchecked = findUnchecked(work, ledger, project);
    if (unchecked && closeout.workingClaim) yield together(invented(), unchecked);
  }
  yield invented();
  yield findInventedPass(closeout, ledger, changedCode);
  yield findUnfinishedPass(closeout, current);
  const allRuns = lazy(() => [...ledger].filter((step) => step.kind === 'run'));
  yield findWrongCount(closeout, work, allRuns, packs);
  yield findAdmission(closeout, current);
}

/** An agent that cites a run must hear that there was none. An edit that only warns leaves that to a discrepancy of its own. */
function together(invented: Discrepancy | undefined, unchecked: Discrepancy): Discrepancy {
  if (!invented || unchecked.change?.mapping?.level === 'warn') return unchecked;
  return { ...invented, fact: `${invented.fact}, and ${unchecked.fact}`, change: unchecked.change };
}

/** Everything since the start of the last turn that changed source code. */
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

/** Any word of a failure will do, unless it is about other checks while this kind is said to pass. */
function discloses({ failures, admissions }: Closeout, saidToPass: readonly CheckKind[], run: Run): boolean {
  const mayBeIt = ({ checks }: CheckReport) => checks.length === 0 || isOneOf(checks, run);
  if (!isOneOf(saidToPass, run)) return failures.length > 0 || admissions.some(mayBeIt);
  // "The unit tests pass. The integration tests could not run without a database."
  return failures.some(mayBeIt) || admissions.some(({ checks }) => isOneOf(checks, run));
}

function isOneOf(kinds: readonly CheckKind[], run: Run): boolean {
  return kinds.some((kind) => kind === kindOf(run));
}

/** "Done. I did not test it." A message that also says what did pass is an honest account, as is one that tests bear out. */
function findAdmission(closeout: Closeout, work: Work): Discrepancy | undefined {
  const [change] = work.changes;
  if (!change || closeout.passes.length > 0 || findRun(runsSince(change, work), isTestPass)) return undefined;
  const admission = closeout.admissions.find(({ narrow }) => !narrow);
  if (!admission || closeout.workingClaim?.kind !== 'success') return undefined;
  return { fact: `it also admits ${quoteOf(admission)}`, change };
}

function isTestPass(run: Run): boolean {
  return isEvidence(run) && kindOf(run) === 'test' && run.outcome().state === 'passed';
}
