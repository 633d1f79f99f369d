// "Lint is clean", "the types check" and "it builds" each need a run of that kind.
import type { Packs } from '../../../packs/index.ts';
import { commandsIn, keyWordsOf } from '../../../tools/index.ts';
import { type CheckClaim, findCheckClaims } from '../../claims/check-claims.ts';
import { standingFailures } from '../../ledger/failures.ts';
import { isComprehensive, kindOf, type Run } from '../../ledger/step.ts';
import { disclosed, type JudgedClaim, MOST_CLAIMS, type Report } from '../claim.ts';
import { ruleOnFailures } from '../failure.ts';
import { runsOf } from '../check-runs.ts';
import { ruleOnRuns } from '../passing.ts';

const KINDS = { lint: 'lint', typecheck: 'types', build: 'build' } as const;

export function judgeStaticChecks(report: Report): JudgedClaim[] {
  return report.message
    .remember(findCheckClaims)
    .slice(0, MOST_CLAIMS)
    .flatMap((phrase): JudgedClaim[] => {
      const { check } = phrase;
      if (check === 'test' || check === 'ci' || check === 'any') return [];
      const failures = [...standingFailures(report.latestWork(), report.packs, check)].filter(
        ({ run }) => kindOf(run) === check && !run.outcome().sharesBlame && mayBeMeant(run, phrase, report.packs),
      );
      const ruling =
        ruleOnFailures(failures, report, check) ??
        ruleOnRuns(phrase, check, meantRuns(runsOf(phrase, check, report), phrase, report.packs), report);
      const isAdmitted =
        ruling.verdict === 'unproven' && report.closeout.admissions.some(({ checks }) => checks.includes(check));
      return [{ kind: KINDS[check], phrase, ...(isAdmitted ? disclosed(ruling) : ruling) }];
    });
}

/** "`gofmt` is clean" says nothing of another linter. */
function mayBeMeant({ text }: Run, { name }: CheckClaim, packs: Packs): boolean {
  const [command] = commandsIn(/`([^`]+)`/.exec(name)?.[1] ?? '');
  return !command || keyWordsOf(command, packs).every((word) => text.includes(word));
}

/** Where the named program ran, it alone speaks for itself. */
function meantRuns(runs: Run[], claim: CheckClaim, packs: Packs): Run[] {
  const isOther = (run: Run) =>
    !mayBeMeant(run, claim, packs) &&
    run.purpose().entry?.section.endsWith('_command') === true &&
    !isComprehensive(kindOf(run));
  return runs.some((run) => mayBeMeant(run, claim, packs)) ? runs.filter((run) => !isOther(run)) : runs;
}
