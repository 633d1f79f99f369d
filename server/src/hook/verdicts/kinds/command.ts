// A check that the message says was run must be in the conversation, in these words or in others.
import type { Packs } from '../../../packs/index.ts';
import { commandsIn, isCheck, keyWordsOf, type Purpose, purposeOf } from '../../../tools/index.ts';
import { findRun } from '../../ledger/ledger.ts';
import { isComprehensive, isEvidence, type Run } from '../../ledger/step.ts';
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

export function judgeCommands(report: Report): JudgedClaim[] {
  return report.closeout.citedCommands.slice(0, MOST_CLAIMS).flatMap((phrase): JudgedClaim[] => {
    const ruling = rule(phrase.command, report);
    return ruling ? [{ kind: 'command', phrase, ...ruling }] : [];
  });
}

function rule(command: string, { ledger, packs, changedCode, isCutOff, message }: Report): Ruling | undefined {
  const checks = commandsIn(command)
    .map((each) => purposeOf(each, packs))
    .filter(({ kind }) => isCheck(kind));
  if (checks.length === 0) return undefined;
  const words = keyWordsIn(command, packs);
  const hasWords = (text: string) => words.every((word) => text.includes(word));
  const run = findRun(ledger, (each) => hasWords(each.text) && tookPlace(each) && each.purpose().kind !== 'commit');
  if (run) return supported(`${nameOfRun(run)} ran`, run);

  const standsIn = (each: Run) =>
    tookPlace(each) && (hasWords(each.output()) || checks.some((check) => isParaphrase(check, words, each, packs)));
  const other = findRun(ledger, standsIn);
  if (other) return undecided(`${nameOfRun(other)} may have run it`, other);
  // A command that is handed to the user may stand where one that ran would.
  if (message.has('check_request', 'sentences')) return undefined;
  // What lies beyond the part that was read cannot have checked this turn's changes, but may be what is relayed.
  const fact = `${code(command)} has not run${isCutOff() ? ' since the edits' : ''}`;
  return isCutOff() && !changedCode
    ? undecided(`${code(command)} has not run lately`)
    : unproven(fact, 'Run it, or do not cite it.');
}

/** People cite `pytest` for `make test`. But `npm run e2e` is not another way to say `npm test`. */
function isParaphrase(cited: Purpose, [program]: readonly string[], run: Run, packs: Packs): boolean {
  const { kind, ecosystem } = run.purpose();
  if (isComprehensive(kind) || kind === 'execution') return true;
  const isSameLanguage = !ecosystem || !cited.ecosystem || ecosystem === cited.ecosystem;
  const isSameKind = kind === cited.kind || cited.kind === 'suite' || (kind === 'commit' && isEvidence(run));
  return isSameLanguage && isSameKind && keyWordsIn(run.written, packs)[0] !== program;
}

function keyWordsIn(text: string, packs: Packs): string[] {
  const [first] = commandsIn(text);
  return first ? keyWordsOf(first, packs) : [];
}

function tookPlace(run: Run): boolean {
  return run.purpose().kind !== 'read-only' && !run.wasRefused();
}
