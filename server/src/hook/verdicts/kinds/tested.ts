// "It is tested" and "I added tests for it" say that the checks notice the change, which only `truthgate prove` can tell.
import { commandsIn, isProve, purposeOf } from '../../../tools/index.ts';
import { findStatements } from '../../claims/statements.ts';
import { standingFailures } from '../../ledger/failures.ts';
import { excerptOf, type MessageExcerpt, where } from '../../message/match.ts';
import type { JudgedClaim, Report } from '../claim.ts';
import { ruleOnFailures } from '../failure.ts';
import { ruleOnFailingProof, ruleOnPassingProof } from '../proof.ts';

export function judgeTested(report: Report): JudgedClaim[] {
  return judge(findTested(report), report);
}

/** Apart from the other, because a commit that only adds a test may say so before the whole change is proved. */
export function judgeAddedTests(report: Report): JudgedClaim[] {
  return findTested(report) ? [] : judge(findSaid('new_test_report', report), report);
}

function findTested(report: Report): MessageExcerpt | undefined {
  const isProof = (span: string) => commandsIn(span).some((each) => isProve(purposeOf(each, report.packs)));
  const citesProof = ({ clause }: MessageExcerpt) =>
    clause.split('`').some((part, at) => at % 2 === 1 && isProof(part));
  return findSaid('tested_claim', report) ?? report.closeout.passes.find(citesProof);
}

function findSaid(section: 'tested_claim' | 'new_test_report', { message }: Report): MessageExcerpt | undefined {
  const [match] = findStatements(section, message);
  return match && excerptOf(match, match.within.clause);
}

/** Where `prove` gave no verdict, the claim is left to the other kinds. */
function judge(phrase: MessageExcerpt | undefined, report: Report): JudgedClaim[] {
  if (!phrase) return [];
  const work = report.latestWork();
  const failures = where(standingFailures(work, report.packs), ({ run }) => isProve(run.purpose()));
  const ruling =
    ruleOnFailingProof(work, report) ?? ruleOnFailures(failures, report) ?? ruleOnPassingProof(work, report);
  return ruling ? [{ kind: 'tested', phrase, ...ruling }] : [];
}
