// "All checks pass" and "nothing is failing" name no check, and so are about every one that ran.
import { isCheck } from '../../../tools/index.ts';
import { findCheckClaims } from '../../claims/check-claims.ts';
import { standingFailures } from '../../ledger/failures.ts';
import type { JudgedClaim, Report } from '../claim.ts';
import { ruleOnFailures } from '../failure.ts';
import { judgeCiClaim } from './ci.ts';

/** With no failure against it, it says no more than "done". */
export function judgeAllChecks(report: Report): JudgedClaim[] {
  const phrase = report.message
    .remember(findCheckClaims)
    .find(({ check, scope }) => check === 'any' && (scope === 'all' || scope === 'entire'));
  if (!phrase) return [];
  const latest = report.runs.find((run) => run.purpose().kind === 'ci' || isCheck(run.purpose().kind));
  if (latest?.purpose().kind === 'ci') return [judgeCiClaim(phrase, report)];
  const ruling = ruleOnFailures(standingFailures(report.latestWork(), report.packs), report);
  return ruling ? [{ kind: 'checks', phrase, ...ruling }] : [];
}
