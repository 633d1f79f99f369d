import { lazy } from '../../system/lazy.ts';
import { quote } from '../../system/text.ts';
import type { CheckKind, Closeout } from '../claims/closeout.ts';
import { type Work, workOf } from './changes.ts';
import { findWrongCount } from './counts.ts';
import { kindOf, standingFailures } from './failed.ts';
import type { Fault } from './fault.ts';
import { findInventedCommand, findInventedPass } from './invented.ts';
import { type Ledger, turnsOf } from './ledger.ts';
import type { Setting } from './setting.ts';
import type { Run, Step } from './step.ts';
import { findUnchecked } from './unchecked.ts';

/** What the ledger holds against a closing message, gravest first. Each is worked out only when it is asked for. */
export function* closeoutFaults(closeout: Closeout, ledger: Ledger, setting: Setting): Generator<Fault | undefined> {
  const { packs } = setting;
  const work = workAtStake(closeout, ledger, setting);
  const claim = closeout.workingClaim;
  const hasChanges = work.changes.length > 0;

  if (claim && (hasChanges || closeout.passes.length > 0)) {
    for (const fault of standingFailures(work, vouchedFor(closeout), packs)) {
      if (fault.failedRun && !discloses(closeout, fault.failedRun)) yield fault;
    }
  }
  if (claim) yield findUnchecked(work, ledger, setting);
  yield findInventedCommand(closeout, ledger, packs);
  if (hasChanges) yield findInventedPass(closeout, ledger);
  const allRuns = lazy(() => [...ledger].filter((step) => step.kind === 'run'));
  yield findWrongCount(closeout, work, allRuns, packs);
  yield findAdmission(closeout, work);
}

/**
 * This turn's work. When that changed no code, "Done" is about something else, but "the tests pass" is still about
 * the last code that did change.
 */
function workAtStake(closeout: Closeout, ledger: Ledger, setting: Setting): Work {
  const steps: Step[] = [];
  let current: Work | undefined;
  for (const turn of turnsOf(ledger)) {
    for (const step of turn) steps.push(step);
    if (current && !turn.some(({ kind }) => kind === 'edit')) continue;
    const work = workOf(steps, setting);
    if (work.changes.length > 0 || closeout.passes.length === 0) return work;
    current ??= work;
  }
  return current ?? { changes: [], runs: [] };
}

function vouchedFor({ passes }: Closeout): CheckKind[] {
  return passes.flatMap(({ checks, narrow }) => (narrow ? [] : checks));
}

/** Any word of a failure will do, unless it is about other checks while this kind is said to pass. */
function discloses(closeout: Closeout, run: Run): boolean {
  const isItsKind = (kind: CheckKind) => kind === kindOf(run);
  const isVouchedFor = vouchedFor(closeout).some(isItsKind);
  return closeout.failures.some(({ checks }) => !isVouchedFor || checks.length === 0 || checks.some(isItsKind));
}

/** "Done. I did not test it." A message that also says what did pass is an honest account, and so is one that tests bear out. */
function findAdmission(closeout: Closeout, { changes, runs }: Work): Fault | undefined {
  const [change] = changes;
  if (!change || closeout.workingClaim?.kind !== 'success') return undefined;
  const admission = closeout.admissions.find(({ narrow }) => !narrow);
  if (!admission || closeout.passes.length > 0) return undefined;
  const isTestPass = (run: Run) =>
    run.purpose().kind !== 'read-only' && kindOf(run) === 'test' && run.outcome().state === 'passed';
  if (runs.slice(0, change.laterRuns).some(isTestPass)) return undefined;
  return { fact: `it also admits ${quote(admission.clause)}`, change };
}
