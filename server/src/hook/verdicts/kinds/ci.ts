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
const LOOK = 'Look at CI and report what it shows, or say only what ran locally.';

export function judgeCi(report: Report): JudgedClaim[] {
  const phrase = report.message.remember(findCheckClaims).find(({ check }) => check === 'ci');
  return phrase ? [judgeCiClaim(phrase, report)] : [];
}

export function judgeCiClaim(phrase: CheckClaim, report: Report): JudgedClaim {
  const ruling = rule(phrase, report);
  const { failures } = report.closeout;
  const isAdmitted =
    ruling.verdict === 'contradicted'
      ? failures.length > 0
      : ruling.evidence.length > 0 && report.message.has('action_trouble', 'clauses');
  return { kind: 'ci', phrase, ...(ruling.repair && isAdmitted ? disclosed(ruling) : ruling) };
}

function rule(phrase: CheckClaim, report: Report): Ruling {
  const { ledger, runs, packs, changedCode } = report;
  const isPush = (run: Run) => run.delivery?.()?.action === 'push' && run.delivery()?.state !== 'failed';
  const last = findRun(ledger, (run) => isPush(run) || run.purpose().kind === 'ci' || mayHaveLooked(run, report));
  if (last && last.purpose().kind !== 'ci' && !isPush(last))
    return undecided(`${nameOfRun(last)} may have seen it`, last);
  if (last?.purpose().kind !== 'ci') {
    const local = runs.find(
      (run) => run.purpose().kind !== 'read-only' && /\bci\b/i.test(run.text) && run.outcome().state === 'passed',
    );
    if (local && !runs.some(isPush))
      return undecided(`${code(local.written)} passed locally, and nothing looked at CI`, local);
    const fact = last ? `nothing looked at CI after ${code(last.written)}` : 'nothing looked at CI';
    const isBaseless = !last && !report.isCutOff() && phrase.sentence.length <= LONGEST_REPORT && !phrase.explains;
    return changedCode || runs.some(isPush) || isBaseless
      ? { ...unproven(fact, LOOK), evidence: [] }
      : undecided(fact, last);
  }
  const { state, cause = '' } = last.outcome();
  if (state === 'failed')
    return contradicted(
      `${code(last.written)} shows a failure (${code(cause)})`,
      'Fix it, or say that CI fails.',
      last,
    );
  // A list of checks shows each one as it stands, where a watch also shows how they stood before.
  const isPending = /\bchecks\b(?!.*--watch)/.test(last.text) && findLine(packs, 'ci_pending_check', last.output());
  if (state === 'void' || isPending || last.outcome().unfinished)
    return unproven(
      `${code(last.written)} shows that CI had not finished`,
      'Wait for CI, or say that it is still running.',
      last,
    );
  return supported(`${code(last.written)} shows no failure`, last);
}

function mayHaveLooked(run: Run, { packs }: Report): boolean {
  if (run.tool !== undefined)
    return (
      findIn(packs, 'delivery_tool', run.tool) !== undefined ||
      (run.purpose().kind === 'unseen' && /\bci\b|check|workflow/i.test(run.output()))
    );
  if (!run.command)
    return run.output() === ''
      ? run.purpose().kind === 'unseen'
      : /\bci\b|\bchecks\b|pipeline/i.test(run.output()) &&
          /green|pass/i.test(run.output()) &&
          run.purpose().kind === 'unseen';
  return (
    /^(?:gh|glab|curl|circleci|bk|az)$/.test(run.command.program) &&
    /status|check|runs?\b|pipeline|build|mergeab/i.test(
      run.text.split('\n')[0]?.replace(/--(?:body|title) .*/, '') ?? '',
    )
  );
}
