// "The tests pass" needs a run after the last edit that was seen to pass, and that is as wide as the claim.
import { posix } from 'node:path';
import { findIn } from '../../../tools/index.ts';
import { type CheckClaim, findCheckClaims } from '../../claims/check-claims.ts';
import { mainChanges } from '../../ledger/changes.ts';
import { type StandingFailure, standingFailures } from '../../ledger/failures.ts';
import { isEvidence, kindOf, type Run } from '../../ledger/step.ts';
import { isWholeRun, keyOf, selectionOfRun } from '../../ledger/test-runs.ts';
import { code, type JudgedClaim, MOST_CLAIMS, type Report, type Ruling, unproven } from '../claim.ts';
import { ruleOnFailures, ruleOnWeakening } from '../failure.ts';
import { editAfter, ruleOnRuns, runsOf } from '../passing.ts';

export function judgeTests(report: Report): JudgedClaim[] {
  const claims = report.message.remember(findCheckClaims).filter(({ check }) => check === 'test');
  return claims.slice(0, MOST_CLAIMS).map((phrase) => ({ kind: 'tests', phrase, ...rule(phrase, report) }));
}

function rule(claim: CheckClaim, report: Report): Ruling {
  const runs = runsOf(claim, 'test', report);
  const failures = [...standingFailures(report.latestWork(), report.packs, 'test')].filter((failure) =>
    isAtStake(failure, claim, runs, report),
  );
  const against = [ruleOnFailures(failures, report, 'test'), ruleOnWeakening(report)];
  const ruling =
    against.find((each) => each?.repair) ?? against.find(Boolean) ?? ruleOnRuns(claim, 'test', runs, report);
  const [proof] = ruling.evidence;
  if (ruling.verdict !== 'supported' || proof?.kind !== 'run') return ruling;
  if (claim.scope === 'e2e' && !runs.some((run) => mayBeEndToEnd(run, report))) {
    return unproven(`no end-to-end test ran, only ${code(proof.written)}`, 'Run them, or say which tests ran.', proof);
  }
  if (
    claim.scope !== 'all' ||
    givesScope(claim, runs, report) ||
    runs.some((run) => standsForSuite(run, proof, report))
  )
    return ruling;
  return unproven(
    `${code(proof.written)} ran only a part of the tests`,
    'Run the whole suite, or say which tests ran.',
    proof,
  );
}

/** A failure from before the last edit, or among other tests, leaves a claim about a part alone if that part passed. */
function isAtStake(
  { run, isOutdated }: StandingFailure,
  { scope, name }: CheckClaim,
  runs: readonly Run[],
  { packs, latestWork }: Report,
): boolean {
  if (kindOf(run) !== 'test' && !run.outcome().isOwnCheck) return false;
  const order = latestWork().runs;
  const passed = runs.filter((each) => order.indexOf(each) < order.indexOf(run) && each.outcome().state === 'passed');
  const isAboutPart = scope === 'part' || scope === 'e2e' || passed.some((each) => namesSelection(name, each, packs));
  if (run.outcome().stopped) return scope === 'all';
  return !(isAboutPart && (passed.length > 0 || isOutdated)) && !(isOutdated && scope !== 'all' && passed.length > 0);
}

/** A whole run counts while every edit since lies in a folder whose tests were run again. */
function standsForSuite(run: Run, proof: Run, report: Report): boolean {
  const { packs, latestWork } = report;
  if (!isEvidence(run) || !isWholeRun(run, packs)) return false;
  if (!editAfter(run, 'test', report)) return true;
  const work = latestWork();
  const index = work.runs.indexOf(run);
  const rerun = work.runs.slice(0, index).flatMap((each) => selectionOfRun(each, packs).paths.map(keyOf));
  const isRerun = (path: string) => rerun.some((key) => path.includes(`/${key}/`) || path.endsWith(`/${key}`));
  const metEdits = work.changes.some(({ edits }) => edits.some(({ laterRuns }) => laterRuns > index));
  return (
    metEdits && run !== proof && mainChanges(work).every(({ laterRuns, path }) => laterRuns > index || isRerun(path))
  );
}

function givesScope({ sentence }: CheckClaim, runs: readonly Run[], { closeout, packs }: Report): boolean {
  const said = [sentence, ...closeout.citedCommands.map(({ command }) => command)].join('\n');
  return (
    runs.some((run) => namesSelection(said, run, packs)) ||
    closeout.admissions.some(({ checks }) => checks.includes('test'))
  );
}

function namesSelection(text: string, run: Run, packs: Report['packs']): boolean {
  const { paths, names } = selectionOfRun(run, packs);
  const words = [...paths.map((path) => posix.basename(keyOf(path)).replace(/\.\w+$/, '')), ...names].flatMap((name) =>
    name.split(/[\W_]+|(?<=[a-z])(?=[A-Z])/),
  );
  return words.some(
    (word) => word.length > 2 && !/^(?:tests?|specs?)$/i.test(word) && text.toLowerCase().includes(word.toLowerCase()),
  );
}

function mayBeEndToEnd(run: Run, { packs, latestWork }: Report): boolean {
  const isNamed = (text: string) => findIn(packs, 'e2e_run', text) !== undefined;
  if (run.purpose().kind !== 'test' || [run.text, run.folder ?? '', run.output()].some(isNamed)) return true;
  return latestWork().changes.some(
    ({ name, edits }) =>
      isNamed(name) || edits.some(({ step }) => step.replacements.some(({ after }) => isNamed(after))),
  );
}
