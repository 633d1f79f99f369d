// "The tests pass" needs a run after the last edit that was seen to pass, and that is as wide as the claim.
import { posix } from 'node:path';
import { findIn, isWhole, packageOf } from '../../../tools/index.ts';
import { type CheckClaim, findCheckClaims } from '../../claims/check-claims.ts';
import { cameAfterEdit, mainChanges } from '../../ledger/changes.ts';
import { type StandingFailure, standingFailures } from '../../ledger/failures.ts';
import { isEvidence, kindOf, type Run } from '../../ledger/step.ts';
import { isWholeRun, keyOf, selectionOfRun, showsEndToEnd } from '../../ledger/test-runs.ts';
import { where } from '../../message/match.ts';
import { code, type JudgedClaim, MOST_CLAIMS, type Report, type Ruling, unproven } from '../claim.ts';
import { ruleOnFailures, ruleOnWeakening } from '../failure.ts';
import { runsOf } from '../check-runs.ts';
import { ruleOnRuns } from '../passing.ts';
import { editAfter } from '../stale.ts';

export function judgeTests(report: Report): JudgedClaim[] {
  const claims = report.message.remember(findCheckClaims).filter(({ check }) => check === 'test');
  return claims.slice(0, MOST_CLAIMS).map((phrase) => ({ kind: 'tests', phrase, ...rule(phrase, report) }));
}

function rule(claim: CheckClaim, report: Report): Ruling {
  const runs = runsOf(claim, 'test', report);
  const failures = where(standingFailures(report.latestWork(), report.packs, 'test'), (failure) =>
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
  // The last run is the one that the message reports, unless it says otherwise.
  const latest = runs.find((run) => kindOf(run) === 'test') ?? proof;
  const isUnseen =
    latest.outcome().state === 'void' &&
    !latest.outcome().stopped &&
    isWholeRun(latest, report.packs) &&
    !isWholeRun(proof, report.packs);
  if (isUnseen && claim.scope === 'unstated' && !givesScope(claim, runs, report) && !/\d/.test(claim.name))
    return ruleOnRuns(claim, 'test', [latest], report);
  const isWideEnough = (run: Run) =>
    claim.scope === 'entire'
      ? standsForSuite(run, proof, report) && !isOnePackage(run, claim, report)
      : standsForSuite(run, proof, report) || holdsAllChanges(run, report);
  if (!isAboutAll(claim) || givesScope(claim, runs, report) || [proof, ...runs].some(isWideEnough)) return ruling;
  return unproven(
    `${code(proof.written)} ran only a part of the tests`,
    'Run the whole suite, or say which tests ran.',
    proof,
  );
}

function isAboutAll({ scope }: CheckClaim): boolean {
  return scope === 'all' || scope === 'entire';
}

/** A claim about a part is not touched by a failure among other tests, nor by one from before the work began. */
function isAtStake(
  failure: StandingFailure,
  claim: CheckClaim,
  runs: readonly Run[],
  { packs, latestWork }: Report,
): boolean {
  const { run, isOutdated } = failure;
  if (kindOf(run) !== 'test' && !run.outcome().isOwnCheck) return false;
  if (isAboutAll(claim) || run.outcome().stopped) return isAboutAll(claim);
  const work = latestWork();
  const later = new Set(work.runs.slice(0, work.runs.indexOf(run)));
  const passed = runs.filter((each) => later.has(each) && each.outcome().state === 'passed');
  if (claim.scope !== 'unstated') return passed.length === 0 && !isOutdated;
  return !passed.some(
    (each) =>
      !cameAfterEdit(run, work) || namesSelection(claim.name, each, packs) || (isOutdated && /\d/.test(claim.name)),
  );
}

/** "All tests" may be all those of the part that changed: whole trees of folders, with no filter. */
function holdsAllChanges(run: Run, report: Report): boolean {
  const { paths, ...filters } = selectionOfRun(run, report.packs);
  const changes = mainChanges(report.latestWork());
  // Go runs the folders below a package only when it is told to.
  const isTree = (path: string) =>
    path.endsWith('...') || (run.purpose().ecosystem !== 'go' && !/\.\w+$|::/.test(keyOf(path)));
  const holds = (file: string) => paths.some((path) => isTree(path) && file.includes(`/${keyOf(path)}/`));
  const isUnfiltered = isWhole({ ...filters, paths: [] });
  return (
    isUnfiltered && changes.length > 0 && changes.every(({ path }) => holds(path)) && !editAfter(run, 'test', report)
  );
}

function isOnePackage({ command }: Run, { sentence }: CheckClaim, { packs, latestWork }: Report): boolean {
  const name = command && packageOf(command, packs);
  const others = latestWork().runs.filter(
    (run) => run.command && kindOf(run) === 'test' && packageOf(run.command, packs) !== name,
  );
  return name !== undefined && others.length === 0 && !sentence.includes(posix.basename(name));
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
  return (
    cameAfterEdit(run, work) &&
    run !== proof &&
    mainChanges(work).every(({ laterRuns, path }) => laterRuns > index || isRerun(path))
  );
}

function givesScope({ rest }: CheckClaim, runs: readonly Run[], { closeout, packs }: Report): boolean {
  const said = [rest, ...closeout.citedCommands.map(({ command }) => command)].join('\n');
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
  if (run.purpose().kind !== 'test' || showsEndToEnd(run, packs)) return true;
  return latestWork().changes.some(
    ({ name, edits }) =>
      isNamed(name) || edits.some(({ step }) => step.replacements.some(({ after }) => isNamed(after))),
  );
}
