// "Confirmed in the browser" and "tested by hand" need a run of that kind. Unit tests are neither.
import { commandText, findIn, isTest } from '../../../tools/index.ts';
import { findStatements } from '../../claims/statements.ts';
import { cameAfterEdit, mainChanges } from '../../ledger/changes.ts';
import { executesCode, isEvidence, kindOf, type Run } from '../../ledger/step.ts';
import { showsEndToEnd } from '../../ledger/test-runs.ts';
import { excerptOf } from '../../message/match.ts';
import {
  code,
  type JudgedClaim,
  MOST_CLAIMS,
  nameOfRun,
  type Report,
  type Ruling,
  supported,
  undecided,
  unproven,
} from '../claim.ts';
import { editAfter } from '../stale.ts';

type Place = 'browser' | 'live';

const LACKS: Readonly<Record<Place, string>> = {
  browser: 'nothing opened a browser',
  live: 'nothing ran the program or an end-to-end test',
};

export function judgeTrials(report: Report): JudgedClaim[] {
  const inBrowser = findStatements('browser_trial', report.message);
  const live = findStatements('live_trial', report.message).filter(
    ({ within }) => !inBrowser.some((each) => each.within === within),
  );
  return [...inBrowser, ...live].slice(0, MOST_CLAIMS).map((match) => ({
    kind: 'trial',
    phrase: excerptOf(match, match.within.clause),
    ...rule(inBrowser.includes(match) ? 'browser' : 'live', report),
  }));
}

function rule(place: Place, report: Report): Ruling {
  const work = report.latestWork();
  const changes = mainChanges(work);
  const runs = work.runs.filter((run) => isEvidence(run) && (changes.length === 0 || cameAfterEdit(run, work)));
  const trial = runs.find((run) => isTrial(run, place, report));
  const repair = 'Try it that way, or say only what was checked.';
  if (!trial)
    return changes.some(({ role }) => role === 'source')
      ? unproven(`${LACKS[place]} after the edits`, repair, runs[0])
      : undecided(LACKS[place]);

  // Tests after a last touch-up show that the trial still holds.
  const change = editAfter(runs.find(executesCode) ?? trial, 'test', report);
  if (change && !isTest(change.name, report.packs))
    return {
      ...unproven(`${code(change.name)} was edited after ${nameOfRun(trial)}`, repair, trial, change.edits[0]?.step),
      change,
    };
  return trial.command || trial.tool
    ? supported(`${nameOfRun(trial)} ran`, trial)
    : undecided(`${nameOfRun(trial)} may have tried it`, trial);
}

function isTrial(run: Run, place: Place, { packs }: Report): boolean {
  const { kind } = run.purpose();
  if (!run.command || findIn(packs, 'browser_command', commandText(run.command))) return true;
  if (kind !== 'execution' && kind !== 'probe' && kind !== 'log')
    return executesCode(run) && (kindOf(run) === 'ci' || showsEndToEnd(run, packs));
  // A script may drive a browser. A request with `curl`, or a server that was only started, does not.
  const isScript = run.purpose().invocation !== undefined || run.command.words[0]?.value.includes('/') === true;
  return place === 'live' || isScript || showsEndToEnd(run, packs);
}
