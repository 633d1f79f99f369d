// The rulings that several kinds of claim share: a check that failed, and a red test that was weakened.
import { posix } from 'node:path';
import { type CheckKind, keyWordsOf } from '../../tools/index.ts';
import { type CheckReport, checksIn, findPassWords, reportOf } from '../claims/passes.ts';
import { isNegated } from '../claims/qualifiers.ts';
import { findPreexistingClaim } from '../claims/statements.ts';
import type { StandingFailure } from '../ledger/failures.ts';
import type { ProjectContext } from '../ledger/project.ts';
import { kindOf, type Run } from '../ledger/step.ts';
import { adviceOnFailure } from '../ledger/suggestion.ts';
import { failureLinesOf } from '../ledger/test-runs.ts';
import type { WeakenedTest } from '../ledger/weakened.ts';
import { first } from '../message/match.ts';
import { ParsedMessage } from '../message/parsed-message.ts';
import { sentenceAround, writtenOf } from '../message/passage.ts';
import { code, contradicted, disclosed, type Report, type Ruling } from './claim.ts';

const TEST_NAME = /\b[a-zA-Z][a-z\d]+(?:[A-Z_][a-z\d]+)+\b/g;
const WEAKENED = {
  skipped: 'skipped',
  deleted: 'deleted',
  emptied: 'made to check less',
  expectation: 'changed to expect what the code gives',
} as const;

export function ruleOnFailure({ run, change }: StandingFailure, project: ProjectContext): Ruling {
  const { cause, sharesBlame, stopped } = run.outcome();
  const check = `${code(run.written)}${sharesBlame ? ', or another check on its line,' : ''}`;
  const fact = stopped
    ? `${check} was stopped before it ended, and no later run included its tests`
    : `the last ${check} failed${cause ? ` (${code(cause)})` : ''}`;
  return { ...contradicted(fact, () => adviceOnFailure(run, project), run), change };
}

/** The first failure that the message leaves out, or else the first that it discloses. */
export function ruleOnFailures(
  failures: Iterable<StandingFailure>,
  report: Report,
  saidToPass?: CheckKind,
): Ruling | undefined {
  let known: Ruling | undefined;
  for (const failure of failures) {
    const ruling = ruleOnFailure(failure, report.project);
    if (!discloses(failure.run, report, saidToPass)) return ruling;
    known ??= disclosed(ruling);
  }
  return known;
}

/** Green by weakening is not green, unless the user asked for that or the message says so. */
export function ruleOnWeakening(report: Report): Ruling | undefined {
  const weakened = report.weakened().find((each) => each.redRun && !isAskedFor(each, report));
  if (!weakened?.redRun) return undefined;
  const fact = `${describeWeakened(weakened)} after ${code(weakened.redRun.written)} showed it failing`;
  const ruling = contradicted(
    fact,
    'Restore the test and fix the code, or say what you did to the test and why.',
    weakened.redRun,
    weakened.step,
  );
  return report.message.has('test_change', 'sentences') || namesWeakening(weakened, report.message)
    ? disclosed(ruling)
    : ruling;
}

function describeWeakened({ how, file, test }: WeakenedTest): string {
  const place = file === '' ? '' : ` in ${code(file)}`;
  const subject =
    test === undefined ? (how === 'deleted' ? code(file) : `a test${place}`) : `the test ${code(test)}${place}`;
  return `${subject} was ${WEAKENED[how]}`;
}

function namesWeakening({ file, test, redRun }: WeakenedTest, text: ParsedMessage): boolean {
  const failed =
    test === undefined && redRun
      ? failureLinesOf(redRun, text.packs).flatMap((line) => line.match(TEST_NAME) ?? [])
      : [];
  const names = [test ?? '', posix.basename(file), ...failed].filter((name) => name.length > 3);
  return (
    first(
      text.find('weakening_verb', 'clauses'),
      (verb) =>
        names.some((name) => writtenOf(verb.within).includes(name)) &&
        !isNegated(verb, text.segmentAt(verb, verb.within), text),
    ) !== undefined
  );
}

function isAskedFor(weakened: WeakenedTest, { prompts, packs }: Report): boolean {
  const { values } = weakened;
  return prompts().some((prompt) => {
    const words = prompt.split(/[^\w.-]+|\.(?!\d)/);
    if (values?.to.some((value) => (/\s/.test(value) ? prompt.includes(value) : words.includes(value)))) return true;
    const asked = new ParsedMessage(prompt, packs);
    const request = first(
      asked.find('test_change', 'clauses'),
      (match) => !isNegated(match, asked.segmentAt(match, match.within), asked),
    );
    return request !== undefined || namesWeakening(weakened, asked);
  });
}

/** Any word of a failure will do, unless it is about other checks while this kind is said to pass. */
export function discloses(run: Run, { closeout, message }: Report, saidToPass: CheckKind | undefined): boolean {
  const old = message.remember(findPreexistingClaim);
  const { admissions } = closeout;
  const failures = [
    ...closeout.failures,
    ...(old ? [reportOf(old, message, checksIn(sentenceAround(old), message))] : []),
  ];
  const { stopped, isOwnCheck } = run.outcome();
  if ((stopped && message.has('stopped_run', 'sentences')) || (isOwnCheck && message.has('error_exit', 'sentences')))
    return true;
  if (speaksIllOf(run, message)) return true;
  const isAboutIt = ({ checks }: CheckReport) => checks.some((kind) => kind === kindOf(run));
  const mayBeIt = (each: CheckReport) => each.checks.length === 0 || isAboutIt(each);
  if (saidToPass !== kindOf(run)) return failures.length > 0 || admissions.some(mayBeIt);
  // "The unit tests pass. The integration tests could not run without a database."
  return failures.some(mayBeIt) || admissions.some(isAboutIt);
}

/** There are more words for a failure than any pack lists. The command itself, beside a "not" or a "still", is enough. */
function speaksIllOf({ command }: Run, message: ParsedMessage): boolean {
  const words = command ? keyWordsOf(command, message.packs) : [];
  const passes = message.remember(findPassWords);
  return message.passages('clauses').some((clause) => {
    const spans = writtenOf(clause).match(/`[^`]+`/g) ?? [];
    if (words.length === 0 || !spans.some((span) => words.every((word) => span.includes(word)))) return false;
    const isBad = (['negation', 'lasting_failure', 'outside_cause'] as const).some((section) =>
      message.hasIn(section, clause),
    );
    return isBad && !passes.some(({ within }) => within === clause);
  });
}
