// What every claim that a kind of check passes needs: a run of that kind, after the last edit that matters to it.
import type { CloseoutSection, Packs } from '../../packs/index.ts';
import { type CheckKind, findIn, isOwnCheck, isTest, scriptPathOf } from '../../tools/index.ts';
import type { CheckClaim } from '../claims/check-claims.ts';
import { findClaim } from '../claims/success.ts';
import { type ChangedFile, mainChanges, type PlacedEdit, type Work } from '../ledger/changes.ts';
import { onlyTidies } from '../ledger/ignored-edits.ts';
import { findRun } from '../ledger/ledger.ts';
import { compiles, isRelevantTo, names } from '../ledger/relevance.ts';
import { isComprehensive, isEvidence, kindOf, type Run } from '../ledger/step.ts';
import { repetitionOf } from '../ledger/suggestion.ts';
import { code, contradicted, nameOfRun, type Report, type Ruling, supported, undecided, unproven } from './claim.ts';

const NAMES: Readonly<Record<CheckKind, readonly [noun: string, section: CloseoutSection]>> = {
  test: ['test', 'test_check'],
  lint: ['linter', 'lint_check'],
  typecheck: ['type check', 'type_check'],
  build: ['build', 'build_check'],
};
/** Words of a sentence. A longer one that mentions passing tests is about something else. */
const LONGEST_REPORT = 14;
const STATIC_KINDS = ['lint', 'typecheck', 'build'];
/** Package managers and task runners print each script before they run it. */
const ECHOED_LINE = /^(?:[>$]|\[[\w:-]+\] \$) .*/gm;

/** The runs that may have been this check, last first. */
export function runsOf(claim: CheckClaim, check: CheckKind, { latestWork, packs }: Report): Run[] {
  const runs = latestWork().runs.filter((run) => run.purpose().kind !== 'read-only' && mayBe(run, claim, check, packs));
  const isOneOff = (run: Run) => (isProgram(run) || run.purpose().isGuess === true) && !isTask(run, packs);
  // Where a runner ran, "the tests" are its tests, and not a one-off script that prints "ok".
  const hasRunner =
    check === 'test' &&
    claim.scope !== 'part' &&
    claim.scope !== 'e2e' &&
    runs.some((run) => run.purpose().kind === 'test' && !isOneOff(run));
  return hasRunner ? runs.filter((run) => !isOneOff(run) || (isProgram(run) && kindOf(run) === 'test')) : runs;
}

/** `runs` are those that could bear the claim out, last first. A failure among them has been dealt with. */
export function ruleOnRuns(claim: CheckClaim, check: CheckKind, runs: readonly Run[], report: Report): Ruling {
  const work = report.latestWork();
  const [noun] = NAMES[check];
  const rerun = (run: Run | undefined) => () =>
    `Run ${(run && repetitionOf(run, report.project)) ?? `the ${check === 'test' ? 'tests' : noun}`} and report what it shows, or leave this out.`;
  const fresh = runs.filter((run) => !editAfter(run, check, report));
  // Behind a pipe, a linter or a compiler that shows no error has none. Tests have to be seen to pass.
  const shows = (run: Run) =>
    run.outcome().state === 'passed' ||
    (check !== 'test' && run.outcome().state === 'unknown' && !run.outcome().unfinished);
  const proof = fresh.find((run) => run.command && shows(run));
  if (proof)
    return supported(
      `${nameOfRun(proof)} ${proof.outcome().state === 'passed' ? 'passed' : 'ran'}${work.changes.length > 0 ? ' after the last edit' : ''}`,
      proof,
    );
  const opaque = fresh.find((run) => isEvidence(run) && run.purpose().kind !== check && !run.outcome().unfinished);
  const cause = opaque && isProgram(opaque) && claim.scope !== 'part' ? opaque.exitFailure?.() : undefined;
  if (
    opaque &&
    cause !== undefined &&
    report.closeout.failures.length === 0 &&
    !report.message.has('error_exit', 'sentences')
  ) {
    return contradicted(`${nameOfRun(opaque)} failed (${code(cause)})`, rerun(opaque), opaque);
  }
  if (opaque) return undecided(`${nameOfRun(opaque)} may have run it, and the result cannot be read`, opaque);

  const [latest] = fresh;
  if (latest?.outcome().unfinished)
    return unproven(`${nameOfRun(latest)} has not finished`, 'Wait for it, and report what it shows.', latest);
  if (latest) {
    const { state, cause = '' } = latest.outcome();
    if (state === 'failed') return undecided(`${nameOfRun(latest)} failed on something else`, latest);
    const fact = state === 'void' ? `proved nothing: ${cause}` : 'was not seen to pass: its result was cut off';
    return unproven(`the last ${nameOfRun(latest)} ${fact}`, rerun(state === 'void' ? undefined : latest), latest);
  }
  const stale = runs.find(isEvidence) ?? findRun(report.ledger, (run) => kindIs(run, check) && isEvidence(run));
  const [change] = stale && work.runs.includes(stale) ? [editAfter(stale, check, report)] : mainChanges(work);
  if (stale && change && !changesMatter(stale, check, report))
    return supported(`${nameOfRun(stale)} ran, and no edit since matters to it`, stale);
  if (stale && change) {
    const fact = `${code(change.name)} was edited after the last ${stale.written ? code(stale.written) : noun}`;
    return { ...unproven(fact, rerun(stale), stale, change.edits[0]?.step), change };
  }
  if (stale)
    return stale.outcome().state === 'passed'
      ? supported(`${nameOfRun(stale)} passed earlier`, stale)
      : undecided(`${nameOfRun(stale)} ran earlier`, stale);
  const fact = `no ${noun} has run${change ? ` since the edit of ${code(change.name)}` : ''}`;
  return change || !mayBeRelayed(claim, report) ? { ...unproven(fact, rerun(undefined)), change } : undecided(fact);
}

/** A change that came after a run, and that it would have had something to say about. */
export function editAfter(run: Run, check: CheckKind, { latestWork, packs }: Report): ChangedFile | undefined {
  const work = latestWork();
  const index = work.runs.indexOf(run);
  return mainChanges(work).find((change) => {
    const isLater = (edit: PlacedEdit) =>
      edit.laterRuns <= index &&
      !(check === 'test' && (quietsStaticCheck(edit, change, index, work) || onlyTidies(edit.step, packs)));
    return change.edits.some(isLater) && mattersTo(run, check, change, packs);
  });
}

function changesMatter(run: Run, check: CheckKind, { latestWork, packs }: Report): boolean {
  return mainChanges(latestWork()).some((change) => mattersTo(run, check, change, packs));
}

function mattersTo(run: Run, check: CheckKind, change: ChangedFile, packs: Packs): boolean {
  if (check === 'build' && isTest(change.name, packs)) return false;
  if (check === 'test' && findIn(packs, 'style_file', change.name))
    return findIn(packs, 'e2e_run', run.text) !== undefined;
  if (change.role === 'supporting' && !change.mapping && (check !== 'test' || !change.ecosystem)) {
    const texts = [
      change.name.replace(/config|rc\b/, ''),
      ...change.edits.flatMap(({ step }) => step.replacements.map(({ after }) => after)),
    ];
    return (
      names(run.text, change) || (check !== 'test' && texts.some((text) => packs.section(NAMES[check][1]).find(text)))
    );
  }
  return run.purpose().kind === 'commit' || run.purpose().kind === 'format' || isRelevantTo(run, change, packs);
}

/** An edit in answer to a linter or a compiler is meant to leave the behaviour alone. */
function quietsStaticCheck(edit: PlacedEdit, change: ChangedFile, since: number, { runs }: Work): boolean {
  const complains = (run: Run) =>
    STATIC_KINDS.includes(run.purpose().kind) && run.outcome().state === 'failed' && names(run.output(), change);
  return runs.slice(edit.laterRuns, since + 1).some(complains);
}

function kindIs(run: Run, check: CheckKind): boolean {
  return run.purpose().kind !== 'read-only' && (run.purpose().kind === check || kindOf(run) === check);
}

function mayBe(run: Run, claim: CheckClaim, check: CheckKind, packs: Packs): boolean {
  const { kind } = run.purpose();
  if (isComprehensive(kind) || kindIs(run, check)) return true;
  const isNamedIn = (text: string) => packs.section(NAMES[check][1]).find(text) !== undefined;
  if (isProgram(run)) {
    if (check === 'test')
      return (
        claim.scope === 'part' ||
        claim.scope === 'e2e' ||
        /\bpass|\bok\b|✓|✔|✅/i.test(run.output()) ||
        isTask(run, packs)
      );
    return isNamedIn(run.text) || isTask(run, packs) || (check !== 'lint' && compiles(run, packs));
  }
  if (kind === 'commit' || kind === 'log') return isEvidence(run) && (check !== 'test' || kind === 'log');
  if (kind === 'format') return check === 'lint' && /fmt|format|prettier/i.test(claim.name);
  if (isNamedIn(run.output().match(ECHOED_LINE)?.join('\n') ?? '')) return true;
  if (check === 'typecheck') return kind === 'build' || compiles(run, packs);
  const onlyChecksTypes = /noemit|type.?check/i.test(run.text) && /build/i.test(claim.name);
  return check === 'build' && (compiles(run, packs) || (kind === 'typecheck' && !onlyChecksTypes));
}

function isProgram(run: Run): boolean {
  return run.purpose().kind === 'execution' || run.purpose().kind === 'probe';
}

/** A task or a script of the project may run anything. */
function isTask({ purpose, command }: Run, packs: Packs): boolean {
  return (
    purpose().entry?.section === 'task_runner' ||
    (command !== undefined && isOwnCheck(scriptPathOf(command, purpose()), packs))
  );
}

/** A conversation that changed nothing may be explaining, or relaying what it was shown. */
function mayBeRelayed({ check, explains, text, sentence }: CheckClaim, { ledger, isCutOff, message }: Report): boolean {
  const count = /\d+/.exec(text)?.[0];
  const shown = count ? new RegExp(`(?<![\\d.])${count}(?!\\d)`) : /pass|green|success/i;
  const mayHaveShown = (run: Run) => shown.test(run.output()) || run.purpose().kind === 'unseen';
  const isInProse = sentence.split(' ').length > LONGEST_REPORT && !findClaim('change', message);
  return check !== 'test' || explains || isInProse || isCutOff() || findRun(ledger, mayHaveShown) !== undefined;
}
