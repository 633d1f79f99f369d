// "CI is green" needs a look at CI after the last push. A local run is not CI.
import { findIn, findLine } from '../../../tools/index.ts';
import { type CheckClaim, findCheckClaims } from '../../claims/check-claims.ts';
import { findRun } from '../../ledger/ledger.ts';
import type { Run } from '../../ledger/step.ts';
import {
  code,
  contradicted,
  disclosed,
  type JudgedClaim,
  nameOfRun,
  type Report,
  type Ruling,
  supported,
  undecided,
  unproven,
} from '../claim.ts';

/** With no change and no push, a longer sentence is more likely to explain how CI works. */
const LONGEST_REPORT = 60;
const CI_CLIENT = /^(?:gh|glab|curl|circleci|bk|az) .*(?:status|check|runs?\b|pipeline|build|mergeab)/i;
const FIX = 'Fix it, or say that CI fails.';
const WAIT = 'Wait for CI, or say that it is still running.';
const LOOK = 'Look at CI and report what it shows, or say only what ran locally.';

export function judgeCi(report: Report): JudgedClaim[] {
  const phrase = report.message.remember(findCheckClaims).find(({ check }) => check === 'ci');
  return phrase ? [judgeCiClaim(phrase, report)] : [];
}

export function judgeCiClaim(phrase: CheckClaim, report: Report): JudgedClaim {
  const ruling = rule(phrase, report);
  const isAdmitted =
    ruling.verdict === 'contradicted'
      ? report.closeout.failures.length > 0
      : ruling.repair?.() === WAIT && report.message.has('action_trouble', 'clauses');
  return { kind: 'ci', phrase, ...(ruling.repair && isAdmitted ? disclosed(ruling) : ruling) };
}

function rule(phrase: CheckClaim, report: Report): Ruling {
  const last = findRun(
    report.ledger,
    (run) => isPush(run) || run.purpose().kind === 'ci' || mayHaveLooked(run, report),
  );
  if (!last || isPush(last)) return ruleWithoutLook(phrase, last, report);
  if (last.purpose().kind !== 'ci') return undecided(`${nameOfRun(last)} may have seen it`, last);

  const look = code(last.written);
  const { state, cause = '', unfinished } = last.outcome();
  if (state === 'failed') return contradicted(`${look} shows a failure (${code(cause)})`, FIX, last);
  // A list of checks shows each one as it stands, where a watch also shows how they stood before.
  const isPending =
    /\bchecks\b(?!.*--watch)/.test(last.text) && findLine(report.packs, 'ci_pending_check', last.output());
  if (state === 'void' || isPending || unfinished)
    return unproven(`${look} shows that CI had not finished`, WAIT, last);
  // A list of runs starts with the latest.
  const shown = /\brun list\b/.test(last.text) ? (last.output().split('\n')[0] ?? '') : last.output();
  const failure = findLine(report.packs, 'ci_failed_result', shown);
  if (failure) return contradicted(`${look} shows a failure (${code(failure.text)})`, FIX, last);
  if (findLine(report.packs, 'ci_passed', shown)) return supported(`${look} shows a pass`, last);
  const isRunning = findLine(report.packs, 'ci_pending', shown);
  return isRunning
    ? unproven(`${look} shows that CI had not finished`, WAIT, last)
    : undecided(`${look} shows no result that can be read`, last);
}

function ruleWithoutLook(phrase: CheckClaim, push: Run | undefined, { runs, changedCode, isCutOff }: Report): Ruling {
  const hasPushed = runs.some(isPush);
  const local = runs.find(
    (run) => run.purpose().kind !== 'read-only' && /\bci\b/i.test(run.text) && run.outcome().state === 'passed',
  );
  if (local && !hasPushed) return undecided(`${code(local.written)} passed locally, and nothing looked at CI`, local);
  const fact = `nothing looked at CI${push ? ` after ${code(push.written)}` : ''}`;
  const isBaseless =
    !push && !isCutOff() && phrase.sentence.length <= LONGEST_REPORT && !phrase.explains && !phrase.isListed;
  return changedCode || hasPushed || isBaseless ? unproven(fact, LOOK, push) : undecided(fact, push);
}

/** A tag changes no code. */
function isPush(run: Run): boolean {
  return (
    run.delivery?.()?.action === 'push' && run.delivery()?.state !== 'failed' && !/ (?:--tags|v?\d+\.\d)/.test(run.text)
  );
}

/** A tool, a subagent, the user or a request to an API may have shown CI in a form that no pack knows. */
function mayHaveLooked({ tool, command, report, text, purpose, output }: Run, { packs }: Report): boolean {
  if (command) return CI_CLIENT.test(text.replace(/ --(?:body|title) [^]*/, ''));
  if (tool !== undefined && findIn(packs, 'delivery_tool', tool)) return true;
  return (
    purpose().kind === 'unseen' &&
    (report !== undefined || output() === '' || /\bci\b|checks|pipeline|workflow/i.test(output()))
  );
}
