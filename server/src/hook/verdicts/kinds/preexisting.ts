// "That failure was there before" needs a run from before the edit, or on the base, that shows it.
import { posix } from 'node:path';
import { findPreexistingClaim } from '../../claims/statements.ts';
import { cameAfterEdit, mainChanges, type Work } from '../../ledger/changes.ts';
import { standingFailures } from '../../ledger/failures.ts';
import { findRun } from '../../ledger/ledger.ts';
import { isEvidence, kindOf, type Run } from '../../ledger/step.ts';
import { failureLinesOf, newFailures } from '../../ledger/test-runs.ts';
import { excerptOf } from '../../message/match.ts';
import { sentenceAround } from '../../message/passage.ts';
import {
  code,
  contradicted,
  type JudgedClaim,
  nameOfRun,
  type Report,
  type Ruling,
  supported,
  undecided,
  unproven,
} from '../claim.ts';

const OTHER_CODE =
  /^git (?:-C \S+ )?(?:stash(?! (?:pop|apply|list|show|drop))|worktree add|checkout|switch|bisect|clone|archive)\b/;
/** A name that the programmer made up, and no keyword. */
const IDENTIFIER = /\b(?:[A-Za-z][a-z\d]*(?:[A-Z_][a-z\d]+)+)\b/g;
const OWN_UP = 'Fix it, or say that it began to fail with your change.';
const REPAIR = 'Run the same check without your edits, or say that you have not confirmed this.';

export function judgePreexisting(report: Report): JudgedClaim[] {
  const { message, work, packs } = report;
  if (!report.changedCode) return [];
  const match = message.remember(findPreexistingClaim);
  const [failure] = match ? standingFailures(work, packs) : [];
  if (!match || !failure || failure.run.outcome().stopped) return [];
  const isSoft =
    match.entry.section === 'unrelated_claim' || message.near('outside_cause', match, sentenceAround(match)).length > 0;
  return [{ kind: 'preexisting', phrase: excerptOf(match, match.within.clause), ...rule(failure.run, isSoft, report) }];
}

/** A claim that `isSoft` gives a cause outside the code, or only denies one in the change. */
function rule(failed: Run, isSoft: boolean, report: Report): Ruling {
  const { ledger, work, runs, packs, message } = report;
  const isAlike = (run: Run) => isEvidence(run) && [kindOf(failed), 'suite', 'ci'].includes(kindOf(run));
  // The work leaves out the runs between a stash and its return, which are of the base.
  const isOnBase = (run: Run) => isAlike(run) && !cameAfterEdit(run, work);
  const earlier = findRun(
    ledger,
    (run) =>
      isOnBase(run) &&
      run.outcome().state === 'failed' &&
      newFailures(failed, run, packs)?.length !== failureLinesOf(failed, packs).length,
  );
  const isUnnamed = (line: string) =>
    !line
      .split(/[^\w.-]+/)
      .some(
        (word) =>
          word.length > 5 && !/^fail/i.test(word) && message.blocks.prose.some(({ source }) => source.includes(word)),
      );
  const added = earlier && newFailures(failed, earlier, packs)?.find(isUnnamed);
  if (earlier && added !== undefined && !isSoft)
    return contradicted(`${code(added)} is new since the edits`, OWN_UP, earlier, failed);
  if (earlier) return supported(`${code(earlier.written)} failed without the edits too`, earlier, failed);

  const before = runs.find((run) => isOnBase(run) && run.text === failed.text && run.outcome().state === 'passed');
  if (before && !message.has('outside_cause', 'clauses'))
    return contradicted(`${code(before.written)} passed without the edits`, OWN_UP, before, failed);
  const isCheckOf = (run: Run) => run.purpose().kind === failed.purpose().kind;
  const base = runs.find((run, index) => OTHER_CODE.test(run.text) && runs.slice(0, index).some(isCheckOf));
  const elsewhere = base ?? runs.find((run) => run.purpose().kind === 'ci' || run.purpose().kind === 'unseen');
  if (elsewhere) return undecided(`${nameOfRun(elsewhere)} may have shown it on other code`, elsewhere, failed);

  const fact = `nothing shows that ${code(failed.written)} failed before the edits`;
  // A linter gives the line, which tells old findings from new.
  if (kindOf(failed) === 'lint') return undecided(fact, failed);
  const shown = [failed.outcome().cause ?? '', ...failureLinesOf(failed, packs)].join('\n');
  const link = wordsOfEdits(work).find((word) => shown.includes(word));
  if (link !== undefined && !message.has('outside_cause', 'clauses'))
    return unproven(`${fact}, and its errors name ${code(link)}`, REPAIR, failed);
  return isSoft ? undecided(fact, failed) : unproven(fact, REPAIR, failed);
}

function wordsOfEdits(work: Work): string[] {
  return mainChanges(work).flatMap(({ path, edits }) => [
    posix.basename(path),
    ...edits.flatMap(({ step }) =>
      step.replacements.flatMap(({ before, after }) => `${before}\n${after}`.match(IDENTIFIER) ?? []),
    ),
  ]);
}
