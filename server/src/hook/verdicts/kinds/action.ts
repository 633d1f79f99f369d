// "Committed", "pushed", "merged", "opened a pull request" and "deployed" need that action, finished and successful.
import type { Packs } from '../../../packs/index.ts';
import { type Action, findIn, findLine } from '../../../tools/index.ts';
import { findStatements } from '../../claims/statements.ts';
import { findRun } from '../../ledger/ledger.ts';
import type { LedgerStep, Run } from '../../ledger/step.ts';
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

/** `word` is how a command that no pack knows would refer to it. */
const ACTIONS: Readonly<Record<Action, { readonly noun: string; readonly word: RegExp }>> = {
  commit: { noun: 'commit', word: /commit/i },
  push: { noun: 'push', word: /push/i },
  merge: { noun: 'merge', word: /merg/i },
  pull_request: { noun: 'command that opens a pull request', word: /\b[pm]r\b|(?:pull|merge).?request|\/pulls\b/i },
  deploy: { noun: 'deployment', word: /deploy|publish|release|ship/i },
};

const PRODUCTION = /\bprod/i;
const ELSEWHERE = /\b(?:staging|preview|dev|qa|sandbox)\b/i;

export function judgeActions(report: Report): JudgedClaim[] {
  const { message } = report;
  return (Object.keys(ACTIONS) as Action[]).flatMap((action): JudgedClaim[] => {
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
  const isAttempt = (run: Run) => run.delivery?.()?.action === action;
  const attempt = isOwn ? findRun(ledger, isAttempt) : runs.find(isAttempt);
  if (!attempt && !isOwn) return undefined;

  const later = attempt && steps.includes(attempt) ? steps.slice(0, steps.indexOf(attempt)) : steps;
  const { state = 'none', cause } = attempt?.delivery?.() ?? {};
  const left = state === 'done' ? leftBehind(action, later, report) : undefined;
  if (attempt && state === 'done' && !left) return supported(`${nameOfRun(attempt)} succeeded`, attempt);
  const witness = findRun(sinceLastWork(action, later), (run) => shows(action, run, attempt, packs));
  if (witness) return supported(`${nameOfRun(witness)} shows it`, witness);
  const other = findRun(later, (run) => mayHaveDone(action, run, state === 'none', report));
  if (other) return undecided(`${nameOfRun(other)} may have done it`, other);

  const { noun } = ACTIONS[action];
  const repair = 'Do it and report the result, or say that it is not done.';
  if (!attempt) {
    const isExpected =
      report.changedCode || wasAskedFor(action, report) || report.message.isIn('first_person', match, match.within);
    return isExpected && !report.isCutOff() ? unproven(`no ${noun} has run`, repair) : undecided(`no ${noun} has run`);
  }
  if (left)
    return unproven(
      `${left.kind === 'run' ? code(left.written) : 'an edit'} came after the last ${code(attempt.written)}`,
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

/** "Up to date with origin" says nothing of what was edited or committed after it, or on its line. */
function sinceLastWork(action: Action, steps: readonly LedgerStep[]): readonly LedgerStep[] {
  const work = action === 'push' ? steps.find((step) => step.kind === 'edit' || isCommit(step)) : undefined;
  if (!work) return steps;
  const isOnItsLine = (step: LedgerStep) =>
    step.kind === 'run' && work.kind === 'run' && step.output() === work.output();
  return steps.slice(0, steps.indexOf(work)).filter((step) => !isOnItsLine(step));
}

function isCommit(step: LedgerStep): boolean {
  return step.kind === 'run' && step.delivery?.()?.action === 'commit' && step.delivery()?.state === 'done';
}

/** A merge that stopped at a conflict is finished by a commit. */
function shows(action: Action, run: Run, attempt: Run | undefined, packs: Packs): boolean {
  if (action === 'merge' && attempt?.command?.program === 'git' && isCommit(run)) return true;
  return !run.text.includes('--dry-run') && findLine(packs, `${action}_done`, run.output()) !== undefined;
}

/** What came too late to be part of it: a commit after the push, or a whole turn's edits after the commit. */
function leftBehind(action: Action, later: readonly LedgerStep[], { work, steps }: Report) {
  const commit = findRun(later, isCommit);
  if (action === 'push' && commit) return commit;
  const isOfEarlierTurn = later.length === steps.length && (action === 'commit' || action === 'push');
  return isOfEarlierTurn ? work.changes[0]?.edits[0]?.step : undefined;
}

function mayHaveDone(action: Action, run: Run, isFirstTry: boolean, { packs }: Report): boolean {
  if (run.tool !== undefined) return findIn(packs, 'delivery_tool', run.tool) !== undefined && !run.wasRefused();
  const { kind, entry } = run.purpose();
  if (!run.command) return kind === 'unseen' && (isFirstTry || ACTIONS[action].word.test(run.report ?? run.output()));
  if (!isFirstTry || run.wasRefused() || run.text.includes('--dry-run')) return false;
  // A push can start a deployment, which a request or a look at CI then shows.
  if (action === 'deploy' && (kind === 'execution' || kind === 'ci')) return true;
  const isLook = kind === 'read-only' && !/^(?:git|gh|glab|jj|gt)$/.test(run.command.program);
  return (
    !isLook &&
    (ACTIONS[action].word.test(run.text) ||
      (kind === 'execution' && !entry) ||
      (action === 'merge' && /\b(?:rebase|pull|cherry-pick)\b/.test(run.text)))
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
