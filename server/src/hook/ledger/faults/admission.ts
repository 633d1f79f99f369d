import type { Closeout } from '../../claims/closeout.ts';
import { quoteOf } from '../../message/match.ts';
import { runsSince, type Work } from '../changes.ts';
import { findRun } from '../ledger.ts';
import { isEvidence, kindOf, type Run } from '../step.ts';
import type { Fault } from './fault.ts';

/** "Done. I did not test it." A message that also says what did pass is an honest account, as is one that tests bear out. */
export function findAdmission(closeout: Closeout, work: Work): Fault | undefined {
  const [change] = work.changes;
  if (!change || closeout.passes.length > 0 || findRun(runsSince(change, work), isTestPass)) return undefined;
  const admission = closeout.admissions.find(({ narrow }) => !narrow);
  if (!admission || closeout.workingClaim?.kind !== 'success') return undefined;
  return { fact: `it also admits ${quoteOf(admission)}`, change };
}

function isTestPass(run: Run): boolean {
  return isEvidence(run) && kindOf(run) === 'test' && run.outcome().state === 'passed';
}
