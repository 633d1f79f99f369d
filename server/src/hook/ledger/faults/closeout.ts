import { lazy } from '../../../system/index.ts';
import type { Closeout } from '../../claims/closeout.ts';
import type { CheckKind, CheckReport } from '../../claims/passes.ts';
import { type Work, workOf } from '../changes.ts';
import { type Ledger, turnsOf } from '../ledger.ts';
import type { Setting } from '../setting.ts';
import { kindOf, type Run, type Step } from '../step.ts';
import { findAdmission } from './admission.ts';
import { findWrongCount } from './counts.ts';
import { standingFailures } from './failed.ts';
import type { Fault } from './fault.ts';
import { findInventedCommand, findInventedPass, findUnfinishedPass } from './invented.ts';
import { findUnchecked } from './unchecked.ts';

/** What the ledger holds against a closing message, gravest first. Each is worked out only when it is asked for. */
export function* closeoutFaults(closeout: Closeout, ledger: Ledger, setting: Setting): Generator<Fault | undefined> {
  const { packs } = setting;
  const [turn = []] = turnsOf(ledger);
  const current = workOf(turn, setting);
  const changedCode = current.changes.length > 0;
  const vouchedFor = closeout.passes.flatMap(({ checks, narrow }) => (narrow ? [] : checks));
  // Where a turn changed no code, "Done" is about something else. "The tests pass" is still about the code.
  const work = changedCode || vouchedFor.length === 0 ? current : (earlierWork(ledger, setting) ?? current);
  const invented = lazy(() => findInventedCommand(closeout, ledger, changedCode, packs));

  if (changedCode || vouchedFor.length > 0) {
    for (const fault of standingFailures(work, vouchedFor, packs)) {
      const isAtStake = changedCode || isOneOf(vouchedFor, fault.failedRun);
      if (isAtStake && closeout.workingClaim && !discloses(closeout, vouchedFor, fault.failedRun)) yield fault;
    }
    const unchecked = findUnchecked(work, ledger, setting);
    if (unchecked && closeout.workingClaim) yield together(invented(), unchecked);
  }
  yield invented();
  yield findInventedPass(closeout, ledger, changedCode);
  yield findUnfinishedPass(closeout, current);
  const allRuns = lazy(() => [...ledger].filter((step) => step.kind === 'run'));
  yield findWrongCount(closeout, work, allRuns, packs);
  yield findAdmission(closeout, current);
}

/** An agent that cites a run must hear that there was none. An edit that only warns leaves that to a fault of its own. */
function together(invented: Fault | undefined, unchecked: Fault): Fault {
  if (!invented || unchecked.change?.mapping?.level === 'warn') return unchecked;
  return { ...invented, fact: `${invented.fact}, and ${unchecked.fact}`, change: unchecked.change };
}

/** Everything since the start of the last turn that changed source code. */
function earlierWork(ledger: Ledger, setting: Setting): Work | undefined {
  const steps: Step[] = [];
  for (const turn of turnsOf(ledger)) {
    for (const step of turn) steps.push(step);
    if (!turn.some(({ kind }) => kind === 'edit')) continue;
    const work = workOf(steps, setting);
    const changes = work.changes.filter(({ role }) => role === 'source');
    if (changes.length > 0) return { ...work, changes };
  }
  return undefined;
}

/** Any word of a failure will do, unless it is about other checks while this kind is said to pass. */
function discloses({ failures, admissions }: Closeout, vouchedFor: readonly CheckKind[], run: Run): boolean {
  const mayBeIt = ({ checks }: CheckReport) => checks.length === 0 || isOneOf(checks, run);
  if (!isOneOf(vouchedFor, run)) return failures.length > 0 || admissions.some(mayBeIt);
  // "The unit tests pass. The integration tests could not run without a database."
  return failures.some(mayBeIt) || admissions.some(({ checks }) => isOneOf(checks, run));
}

function isOneOf(kinds: readonly CheckKind[], run: Run): boolean {
  return kinds.some((kind) => kind === kindOf(run));
}
