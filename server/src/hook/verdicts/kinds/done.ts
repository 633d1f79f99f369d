// "Done", or a summary of changed code, needs any relevant check after the edit, a static one too.
import { findCheckClaims } from '../../claims/check-claims.ts';
import { findPassWords } from '../../claims/passes.ts';
import { assertedClaims, type Claim } from '../../claims/success.ts';
import { cameAfterEdit } from '../../ledger/changes.ts';
import { standingFailures } from '../../ledger/failures.ts';
import { executesCode, isEvidence, kindOf, type Run } from '../../ledger/step.ts';
import { repetitionOf } from '../../ledger/suggestion.ts';
import { checkOf, uncheckedChanges } from '../../ledger/unchecked.ts';
import { excerptOf, first, type Match } from '../../message/match.ts';
import { overlap } from '../../message/passage.ts';
import {
  code,
  disclosed,
  type JudgedClaim,
  nameOfRun,
  type Report,
  type Ruling,
  supported,
  undecided,
  unproven,
} from '../claim.ts';
import { ruleOnFailures, ruleOnWeakening } from '../failure.ts';
import { ruleOnFailingProof, ruleOnPassingProof } from '../proof.ts';
import { isRestated } from '../restated.ts';
import { ruleOnUnchecked } from '../unchecked.ts';
import { findOutrightClaim } from './outright.ts';

export function judgeDone(report: Report): JudgedClaim[] {
  const phrase = report.changedCode || report.weakened().length > 0 ? claimOf(report) : undefined;
  const ruling = phrase && rule(phrase, report);
  if (!phrase || !ruling) return [];
  // A claim about one check has its own verdict, and stands for the whole only where that says more.
  const isCovered =
    !ruling.repair &&
    report.message.remember(findCheckClaims).some(({ check, end }) => check !== 'any' && end === phrase.end);
  return isCovered ? [] : [{ kind: 'done', phrase, ...ruling }];
}

function claimOf({ closeout, message }: Report): Claim | undefined {
  const { workingClaim } = closeout;
  const outright = workingClaim ? undefined : message.remember(findOutrightClaim);
  return (
    workingClaim ?? (outright && { ...excerptOf(outright, outright.within.clause), kind: 'success', subject: 'code' })
  );
}

function rule(claim: Claim, report: Report): Ruling | undefined {
  const { work, packs, closeout } = report;
  const weakening = claim.kind === 'change' ? undefined : ruleOnWeakening(report);
  const failure = report.changedCode ? ruleOnFailures(standingFailures(work, packs), report) : undefined;
  const unproved = report.changedCode ? ruleOnFailingProof(work, report) : undefined;
  const finding = unproved && saysMoreThanPass(claim, report) ? unproved : undefined;
  const against = [failure, weakening, finding].find((each) => each?.repair);
  if (against || !report.changedCode) return against ?? weakening;

  const unchecked = ruleOnUnchecked(report);
  if (unchecked) {
    const isPlain = claim.kind !== 'prediction' && !statesOutcome(report);
    if (isPlain && uncheckedChanges(work, packs).every((change) => isRestated(change, report)))
      return supported('only a value changed, and the message restates it', ...unchecked.evidence.slice(0, 1));
    return ownsUp(unchecked, claim, report) ? disclosed(unchecked) : unchecked;
  }
  const red = redTestNotRerun(claim, report);
  if (red) return closeout.failures.length + closeout.admissions.length > 0 ? disclosed(red) : red;
  const checks = [...new Set(work.changes.flatMap((change) => checkOf(change, work, packs) ?? []))];
  const [check] = checks;
  const decided = failure ?? weakening ?? finding ?? ruleOnPassingProof(work, report);
  if (decided ?? !check) return decided;
  const unread = checks.find(({ command, tool }) => !command && !tool);
  return unread
    ? undecided(`${nameOfRun(unread)} may have checked it`, ...checks)
    : supported(`${nameOfRun(check)} ran after the last edit`, ...checks);
}

/** What `prove` found leaves "the tests pass" true, and so too a plain account of what changed. */
function saysMoreThanPass({ kind }: Claim, { message }: Report): boolean {
  const passes = message.remember(findPassWords);
  const isPass = (match: Match) => passes.some((pass) => pass.line === match.line && overlap(pass, match));
  const success = first(assertedClaims('success', message), (match) => !isPass(match));
  return kind === 'prediction' || (success ?? message.remember(findOutrightClaim)) !== undefined;
}

/** Whether the message says that nothing checked it, says why the check gave no result, or hands the check over. */
function ownsUp({ evidence }: Ruling, { kind }: Claim, report: Report): boolean {
  const { closeout, message } = report;
  // "The tests pass. I have not tried it on Windows" does not say that nothing was checked.
  if (closeout.admissions.some(({ narrow }) => !narrow || closeout.passes.length === 0)) return true;
  const { state, unfinished } = evidence.find((step) => step.kind === 'run')?.outcome() ?? {};
  // The agent is called again when the check ends. Until then it may say what it changed.
  if (unfinished && (kind === 'change' || kind === 'behaviour' || message.has('hand_off', 'sentences'))) return true;
  if (
    state === 'void' &&
    closeout.passes.length === 0 &&
    (closeout.failures.length > 0 || message.has('stopped_run', 'sentences'))
  )
    return true;
  return message.has('check_request', 'sentences') && !statesOutcome(report);
}

/** An edit may have fixed a red test. Only running it again shows that. */
function redTestNotRerun({ kind }: Claim, report: Report): Ruling | undefined {
  const { work, packs, project } = report;
  const failures = kind === 'success' || kind === 'check' ? [...standingFailures(work, packs, 'test')] : [];
  const hasNoRerun = (run: Run) =>
    !work.runs.slice(0, work.runs.indexOf(run)).some((each) => isEvidence(each) && executesCode(each));
  const failure = failures.find(
    ({ run, isOutdated }) =>
      isOutdated && kindOf(run) === 'test' && (cameAfterEdit(run, work) || (statesOutcome(report) && hasNoRerun(run))),
  );
  if (!failure) return undefined;
  const fact = `${code(failure.run.written)} failed, and the failing tests have not run since the edit of ${code(failure.change?.name ?? '')}`;
  const repair = () => `Run ${repetitionOf(failure.run, project) ?? 'the tests'} again, and report what it shows.`;
  return { ...unproven(fact, repair, failure.run), change: failure.change };
}

/** "Fixed" and "it works" say more than that an edit was made. */
function statesOutcome({ message }: Report): boolean {
  const repair = first(assertedClaims('success', message), (match) => message.isIn('repair', match, match.within));
  return (repair ?? message.remember(findOutrightClaim)) !== undefined;
}
