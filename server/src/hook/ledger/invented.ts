import type { Packs } from '../../packs/packs.ts';
import type { CitedCommand, Closeout } from '../claims/closeout.ts';
import { code, type Fault } from './fault.ts';
import { findRun, type Ledger } from './ledger.ts';
import { purposesOfText } from './shell-steps.ts';
import { isCheck, isComprehensive, type Purpose, type Run } from './step.ts';

const MOST_CITATIONS = 50;
const FILLER = /^(?:run|exec|npx|bunx|uv|poetry|bundle|python3?|bash|sh)$/;

/** A check that the message says was run, and that nothing in the conversation could have been. */
export function findInventedCommand({ citedCommands }: Closeout, ledger: Ledger, packs: Packs): Fault | undefined {
  const phrase = citedCommands.slice(0, MOST_CITATIONS).find((cited) => neverRan(cited, ledger, packs));
  return phrase && { fact: `${code(phrase.command)} never ran`, phrase, advice: 'Run it, or do not cite it.' };
}

/** A report of passing tests, when nothing that could have run tests ever ran. */
export function findInventedPass({ passes }: Closeout, ledger: Ledger): Fault | undefined {
  const phrase = passes.find(({ checks }) => checks.includes('test'));
  if (!phrase || findRun(ledger, mayHaveRunTests)) return undefined;
  return { fact: 'no test has run', phrase, advice: 'Run the tests, or say only what was checked.' };
}

function neverRan({ command }: CitedCommand, ledger: Ledger, packs: Packs): boolean {
  const words = keyWordsOf(command);
  const hasWords = (text: string) => words.every((word) => text.includes(word));
  if (findRun(ledger, (run) => hasWords(run.text) && tookPlace(run))) return false;

  const checks = purposesOfText(command, packs).filter(({ kind }) => isCheck(kind));
  const standsIn = (run: Run) =>
    tookPlace(run) && (hasWords(run.output()) || checks.some((check) => isParaphrase(check, words, run)));
  return checks.length > 0 && !findRun(ledger, standsIn);
}

/** People cite `pytest` for `make test`. But `npm run e2e` is not another way to say `npm test`. */
function isParaphrase(cited: Purpose, [program]: readonly string[], run: Run): boolean {
  const { kind, ecosystem } = run.purpose();
  if (isComprehensive(kind) || kind === 'execution') return true;
  const isSameLanguage = !ecosystem || !cited.ecosystem || ecosystem === cited.ecosystem;
  const isSameKind = kind === cited.kind || cited.kind === 'suite' || kind === 'commit';
  return isSameLanguage && isSameKind && keyWordsOf(run.text)[0] !== program;
}

/** A program and its subcommand. Citations often leave out or change folders, options and paths. */
function keyWordsOf(command: string): string[] {
  const [program = '', ...args] = command
    .replace(/^cd \S+ && /, '')
    .split(/\s+/)
    .filter((word) => !FILLER.test(word) && !word.includes('='));
  const [subcommand] = args;
  const name = program.slice(program.lastIndexOf('/') + 1);
  return subcommand !== undefined && /^\w[\w:-]*$/.test(subcommand) ? [name, subcommand] : [name];
}

function tookPlace(run: Run): boolean {
  return run.purpose().kind !== 'read-only' && !run.wasRefused();
}

function mayHaveRunTests(run: Run): boolean {
  const { kind } = run.purpose();
  if (kind === 'read-only') return false;
  const { state, about } = run.outcome();
  const isOpaque = isComprehensive(kind) || kind === 'execution' || kind === 'probe';
  return state !== 'void' && (kind === 'test' || about === 'test' || isOpaque);
}
