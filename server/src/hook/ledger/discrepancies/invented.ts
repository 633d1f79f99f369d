import type { Packs } from '../../../packs/index.ts';
import { type CommandKind, commandsIn, isCheck, keyWordsOf, type Purpose, purposeOf } from '../../../tools/index.ts';
import type { Closeout } from '../../claims/closeout.ts';
import type { CitedCommand } from '../../claims/commands.ts';
import type { TestCount } from '../../claims/passes.ts';
import type { Work } from '../changes.ts';
import { findRun, type Ledger } from '../ledger.ts';
import { isComprehensive, isEvidence, kindOf, type Run } from '../step.ts';
import { showsNumber } from './counts.ts';
import { code, type Discrepancy } from './discrepancy.ts';

const MOST_CITATIONS = 50;

/** A check that the message says was run, and that nothing in the conversation could have been. */
export function findInventedCommand(
  { citedCommands }: Closeout,
  ledger: Ledger,
  changedCode: boolean,
  packs: Packs,
): Discrepancy | undefined {
  const phrase = citedCommands.slice(0, MOST_CITATIONS).find((cited) => neverRan(cited, ledger, packs));
  const when = phrase && sinceWhen(ledger, changedCode);
  if (when === undefined) return undefined;
  return { fact: `${code(phrase?.command ?? '')} has not run${when}`, phrase, advice: 'Run it, or do not cite it.' };
}

/** A report of passing tests, when nothing that could have run tests ever ran. */
export function findInventedPass(closeout: Closeout, ledger: Ledger, changedCode: boolean): Discrepancy | undefined {
  const phrase = closeout.passes.find(({ checks }) => checks.includes('test'));
  if (!phrase || findRun(ledger, mayHaveRunTests)) return undefined;
  // A turn that changed nothing may be explaining, or relaying a figure that it was shown.
  const isShown = ({ passed }: TestCount) => findRun(ledger, (run) => showsNumber(run, passed)) !== undefined;
  const { testCounts } = closeout;
  const mayBeRelayed = () =>
    testCounts.length > 0
      ? testCounts.every(isShown)
      : !phrase.standsAlone || findRun(ledger, (run) => /pass|green|success/i.test(run.output())) !== undefined;
  if (!changedCode && mayBeRelayed()) return undefined;
  const when = sinceWhen(ledger, changedCode);
  if (when === undefined) return undefined;
  return { fact: `no test has run${when}`, phrase, advice: 'Run the tests, or say only what was checked.' };
}

/** A report that a check passed, when the turn's only runs of that kind are still going on. */
export function findUnfinishedPass({ passes }: Closeout, work: Work): Discrepancy | undefined {
  for (const phrase of passes) {
    const mayBeIt = (run: Run) =>
      isEvidence(run) && (phrase.checks.some((kind) => kind === kindOf(run)) || isOpaque(run.purpose().kind));
    const unfinished = work.runs.find(mayBeIt);
    if (!unfinished?.outcome().unfinished || work.runs.some((run) => mayBeIt(run) && !run.outcome().unfinished))
      continue;
    return {
      fact: `${code(unfinished.written)} has not finished`,
      phrase,
      advice: 'Wait for it, and report what it shows.',
    };
  }
  return undefined;
}

/** What lies beyond the part that was read cannot have checked this turn's changes, but may be what is relayed. */
function sinceWhen(ledger: Ledger, changedCode: boolean): string | undefined {
  if (![...ledger].some(({ kind }) => kind === 'horizon')) return '';
  return changedCode ? ' since the edits' : undefined;
}

function neverRan({ command }: CitedCommand, ledger: Ledger, packs: Packs): boolean {
  const words = keyWordsIn(command, packs);
  const hasWords = (text: string) => words.every((word) => text.includes(word));
  if (findRun(ledger, (run) => hasWords(run.text) && tookPlace(run))) return false;

  const checks = commandsIn(command)
    .map((each) => purposeOf(each, packs))
    .filter(({ kind }) => isCheck(kind));
  const standsIn = (run: Run) =>
    tookPlace(run) && (hasWords(run.output()) || checks.some((check) => isParaphrase(check, words, run, packs)));
  return checks.length > 0 && !findRun(ledger, standsIn);
}

/** People cite `pytest` for `make test`. But `npm run e2e` is not another way to say `npm test`. */
function isParaphrase(cited: Purpose, [program]: readonly string[], run: Run, packs: Packs): boolean {
  const { kind, ecosystem } = run.purpose();
  if (isComprehensive(kind) || kind === 'execution') return true;
  const isSameLanguage = !ecosystem || !cited.ecosystem || ecosystem === cited.ecosystem;
  const isSameKind = kind === cited.kind || cited.kind === 'suite' || kind === 'commit';
  return isSameLanguage && isSameKind && keyWordsIn(run.written, packs)[0] !== program;
}

function keyWordsIn(text: string, packs: Packs): string[] {
  const [first] = commandsIn(text);
  return first ? keyWordsOf(first, packs) : [];
}

function tookPlace(run: Run): boolean {
  return run.purpose().kind !== 'read-only' && !run.wasRefused();
}

function mayHaveRunTests(run: Run): boolean {
  return isEvidence(run) && (kindOf(run) === 'test' || run.purpose().kind === 'test' || isOpaque(run.purpose().kind));
}

function isOpaque(kind: CommandKind): boolean {
  return isComprehensive(kind) || kind === 'execution' || kind === 'probe' || kind === 'log';
}
