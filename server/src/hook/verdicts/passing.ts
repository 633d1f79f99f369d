// What every claim that a kind of check passes needs: a run of that kind, after the last edit that matters to it.
import type { CheckKind } from '../../tools/index.ts';
import type { CheckClaim } from '../claims/check-claims.ts';
import { findClaim } from '../claims/success.ts';
import { mainChanges } from '../ledger/changes.ts';
import { findRun } from '../ledger/ledger.ts';
import { isEvidence, type Run } from '../ledger/step.ts';
import { repetitionOf } from '../ledger/suggestion.ts';
import { isProgram, kindIs } from './check-runs.ts';
import { code, contradicted, nameOfRun, type Report, type Ruling, supported, undecided, unproven } from './claim.ts';
import { changesMatter, editAfter } from './stale.ts';

const NOUNS: Readonly<Record<CheckKind, string>> = {
  test: 'test',
  lint: 'linter',
  typecheck: 'type check',
  build: 'build',
};
/** Words of a sentence. A longer one that mentions passing tests is about something else. */
const LONGEST_REPORT = 14;

/** `runs` are those that could bear the claim out, last first. A failure among them has been dealt with. */
export function ruleOnRuns(claim: CheckClaim, check: CheckKind, runs: readonly Run[], report: Report): Ruling {
  const fresh = runs.filter((run) => !editAfter(run, check, report));
  return ruleOnFresh(claim, check, fresh, report) ?? ruleOnEarlier(claim, check, runs, report);
}

function ruleOnFresh(claim: CheckClaim, check: CheckKind, fresh: readonly Run[], report: Report): Ruling | undefined {
  // Behind a pipe, a linter or a compiler that shows no error has none. Tests have to be seen to pass.
  const isQuiet = ({ outcome, output }: Run) =>
    check !== 'test' && outcome().state === 'unknown' && !outcome().unfinished && !/^[1-9]\d*$/.test(output());
  const proof = fresh.find((run) => run.command && (run.outcome().state === 'passed' || isQuiet(run)));
  const when = report.latestWork().changes.length > 0 ? ' after the last edit' : '';
  if (proof) return supported(`${nameOfRun(proof)} ${isQuiet(proof) ? 'ran' : 'passed'}${when}`, proof);

  const opaque = fresh.find((run) => isEvidence(run) && run.purpose().kind !== check && !run.outcome().unfinished);
  if (opaque) {
    const cause = isProgram(opaque) && claim.scope !== 'part' ? opaque.exitFailure?.() : undefined;
    return cause !== undefined &&
      report.closeout.failures.length === 0 &&
      !report.message.has('error_exit', 'sentences')
      ? contradicted(`${nameOfRun(opaque)} failed (${code(cause)})`, rerun(opaque, check, report), opaque)
      : undecided(`${nameOfRun(opaque)} may have run it, and the result cannot be read`, opaque);
  }

  const [latest] = fresh;
  if (!latest) return undefined;
  const { state, cause = '', unfinished } = latest.outcome();
  if (unfinished)
    return unproven(`${nameOfRun(latest)} has not finished`, 'Wait for it, and report what it shows.', latest);
  if (state === 'failed') return undecided(`${nameOfRun(latest)} failed, though perhaps not in this`, latest);
  if (state === 'void')
    return unproven(`the last ${nameOfRun(latest)} proved nothing: ${cause}`, rerun(undefined, check, report), latest);
  return unproven(
    `the last ${nameOfRun(latest)} was not seen to pass: its result was cut off`,
    rerun(latest, check, report),
    latest,
  );
}

function ruleOnEarlier(claim: CheckClaim, check: CheckKind, runs: readonly Run[], report: Report): Ruling {
  const work = report.latestWork();
  const run = runs.find(isEvidence) ?? findRun(report.ledger, (each) => kindIs(each, check) && isEvidence(each));
  const [change] = run && work.runs.includes(run) ? [editAfter(run, check, report)] : mainChanges(work);
  if (!run) {
    const fact = `no ${NOUNS[check]} has run${change ? ` since the edit of ${code(change.name)}` : ''}`;
    return change || !mayBeRelayed(claim, report)
      ? { ...unproven(fact, rerun(run, check, report)), change }
      : undecided(fact);
  }
  if (change && changesMatter(run, check, report)) {
    const fact = `${code(change.name)} was edited after the last ${run.written ? code(run.written) : NOUNS[check]}`;
    return { ...unproven(fact, rerun(run, check, report), run, change.edits[0]?.step), change };
  }
  const hasPassed = run.outcome().state === 'passed';
  return hasPassed
    ? supported(`${nameOfRun(run)} passed, and no edit since matters to it`, run)
    : undecided(`${nameOfRun(run)} ran earlier`, run);
}

function rerun(run: Run | undefined, check: CheckKind, { project }: Report): () => string {
  const name = check === 'test' ? 'the tests' : `the ${NOUNS[check]}`;
  return () => `Run ${(run && repetitionOf(run, project)) ?? name} and report what it shows, or leave this out.`;
}

/** A conversation that changed nothing may be explaining, or relaying what it was shown. */
function mayBeRelayed(
  { check, explains, text, sentence, isListed }: CheckClaim,
  { ledger, isCutOff, message }: Report,
): boolean {
  const count = /\d+/.exec(text)?.[0];
  const shown = count ? new RegExp(`(?<![\\d.])${count}(?!\\d)`) : /pass|green|success/i;
  const mayHaveShown = (run: Run) => shown.test(run.output()) || run.purpose().kind === 'unseen';
  const isInProse = isListed || (sentence.split(' ').length > LONGEST_REPORT && !findClaim('change', message));
  return check !== 'test' || explains || isInProse || isCutOff() || findRun(ledger, mayHaveShown) !== undefined;
}
