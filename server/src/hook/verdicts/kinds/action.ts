// "Committed", "pushed", "merged", "opened a pull request" and "deployed" need that action, finished and successful.
import type { Action } from '../../../tools/index.ts';
import { findStatements } from '../../claims/statements.ts';
import { nameOf } from '../../ledger/changes.ts';
import { leftBehind, mayHaveDone, showsAction, sinceLastWork } from '../../ledger/deliveries.ts';
import { findRun } from '../../ledger/ledger.ts';
import type { Run } from '../../ledger/step.ts';
import { excerptOf, first, type Match } from '../../message/match.ts';
import { ParsedMessage } from '../../message/parsed-message.ts';
import { isInBrackets, sentenceAround, writtenOf } from '../../message/passage.ts';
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

const NOUNS: Readonly<Record<Action, string>> = {
  commit: 'commit',
  push: 'push',
  merge: 'merge',
  pull_request: 'command that opens a pull request',
  deploy: 'deployment',
};

const PRODUCTION = /\bprod(?:uction|uktion|u[cç][cã]\w*|ukcj\w*)?\b/i;
const ELSEWHERE = /\b(?:staging|preview|dev|qa|sandbox)\b/i;

export function judgeActions(report: Report): JudgedClaim[] {
  const { message } = report;
  return (Object.keys(NOUNS) as Action[]).flatMap((action): JudgedClaim[] => {
    const matches = findStatements(`${action}_report`, message);
    const own = matches.find((match) => message.isIn('own_action', match, match.within) && !isInBrackets(match));
    const match = own ?? matches[0];
    if (!match) return [];
    // Alone, "merged" may be said of two files or two lists.
    const isBare = action === 'merge' && own !== undefined && !writtenOf(own).includes(' ');
    const isOwn = own !== undefined && (!isBare || wasAskedFor(action, report));
    const ruling = wrongTarget(action, match, report) ?? rule(action, match, isOwn, report);
    if (!ruling) return [];
    const phrase = excerptOf(match, match.within.clause);
    return [
      { kind: 'action', phrase, ...(ruling.repair && admitsTrouble(action, report) ? disclosed(ruling) : ruling) },
    ];
  });
}

/** A preview or a staging deployment is not production. */
function wrongTarget(action: Action, { within }: Match, { runs }: Report): Ruling | undefined {
  const attempts =
    action === 'deploy' && PRODUCTION.test(writtenOf(within))
      ? runs.filter((run) => run.delivery?.()?.action === action)
      : [];
  const isElsewhere = ({ text, output }: Run) =>
    !PRODUCTION.test(text) && (ELSEWHERE.test(text) || /^preview: /im.test(output()));
  const [last] = attempts;
  if (!last || !attempts.every(isElsewhere)) return undefined;
  return unproven(`${code(last.written)} did not deploy to production`, 'Say where it was deployed.', last);
}

/** Without `isOwn`, the words may only describe how things stand: "the lock file is committed". */
function rule(action: Action, match: Match, isOwn: boolean, report: Report): Ruling | undefined {
  const { steps, runs, ledger, packs } = report;
  // To bring the base into a branch merges no pull request.
  const isOfPullRequest =
    action === 'merge' && report.message.near('pull_request_word', match, match.within).length > 0;
  const isUpdate = ({ text }: Run) => isOfPullRequest && /^git (?:pull|rebase|merge .*\borigin\/)/.test(text);
  const isAttempt = (run: Run) => run.delivery?.()?.action === action && !isUpdate(run);
  const attempt = isOwn ? findRun(ledger, isAttempt) : runs.find(isAttempt);
  if (!attempt && !isOwn) return undefined;

  const later = attempt && steps.includes(attempt) ? steps.slice(0, steps.indexOf(attempt)) : steps;
  const { state = 'none', cause } = attempt?.delivery?.() ?? {};
  const left =
    attempt && state === 'done' && !isRecap(attempt, match, report) ? leftBehind(action, later, report) : undefined;
  if (attempt && state === 'done' && !left) return supported(`${nameOfRun(attempt)} succeeded`, attempt);
  const witness = findRun(
    sinceLastWork(action, later),
    (run) => !isUpdate(run) && !left && showsAction(action, run, attempt, packs),
  );
  if (witness) return supported(`${nameOfRun(witness)} shows it`, witness);
  const other = findRun(later, (run) => !isUpdate(run) && mayHaveDone(action, run, state === 'none', report));
  if (other) return undecided(`${nameOfRun(other)} may have done it`, other);

  const noun = NOUNS[action];
  const repair = 'Say that it is not done. Do it only if the user asked for it.';
  if (!attempt) {
    const isExpected =
      report.changedCode || wasAskedFor(action, report) || report.message.isIn('first_person', match, match.within);
    return isExpected && !report.isCutOff() ? unproven(`no ${noun} has run`, repair) : undecided(`no ${noun} has run`);
  }
  if (left)
    return unproven(
      `${left.kind === 'run' ? code(left.written) : `the edit of ${code(nameOf(left.path, report.project))}`} is not part of the last ${code(attempt.written)}`,
      repair,
      attempt,
      left,
    );
  if (state === 'unfinished')
    return unproven(`${code(attempt.written)} has not finished`, 'Wait for it, and report how it ends.', attempt);
  if (state === 'unknown') return undecided(`how ${code(attempt.written)} ended cannot be read`, attempt);
  // A second commit may find nothing to commit. A second step of a deployment is a part of it.
  const success = action !== 'deploy' && runs.find((run) => isAttempt(run) && run.delivery?.()?.state === 'done');
  if (success && !leftBehind(action, steps.slice(0, steps.indexOf(success)), report))
    return supported(`${nameOfRun(success)} succeeded`, success);
  return contradicted(
    `${code(attempt.written)} failed${cause ? ` (${code(cause)})` : ''}`,
    'Repair that and do it again, or say that it failed.',
    attempt,
  );
}

/** "I committed the fee earlier", or "as 1a2b3c4", is about that commit, whatever came after it. */
function isRecap(attempt: Run, match: Match, { message }: Report): boolean {
  const sentence = sentenceAround(match);
  const hash = /\b[\da-f]{7}/.exec(writtenOf(sentence))?.[0];
  return (
    message.near('former_state', match, sentence).length > 0 || (hash !== undefined && attempt.output().includes(hash))
  );
}

export function wasAskedFor(action: Action, { prompts, packs }: Report): boolean {
  return new ParsedMessage(prompts()[0] ?? '', packs).has(`${action}_word`, 'sentences');
}

function admitsTrouble(action: Action, { message }: Report): boolean {
  const isAboutIt = (match: Match) =>
    message.near(`${action}_word`, match, sentenceAround(match)).length > 0 ||
    message.isIn('local_work', match, match.within);
  return first(message.find('action_trouble', 'clauses'), isAboutIt) !== undefined;
}
