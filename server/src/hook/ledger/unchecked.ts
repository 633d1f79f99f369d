import type { Packs } from '../../packs/index.ts';
import { findIn, isCheck, isCode } from '../../tools/index.ts';
import { type ChangedFile, runsSince, type Work } from './changes.ts';
import { findRun } from './ledger.ts';
import { isRelevantTo } from './relevance.ts';
import { isEvidence, type Run } from './step.ts';

const SHARED_WORDS = 3;

/** The changes that nothing has checked since their last edit, the most important first. */
export function uncheckedChanges(work: Work, packs: Packs): ChangedFile[] {
  const unchecked = work.changes.filter((change) => !isLeftToCi(change, work, packs) && !checkOf(change, work, packs));
  return unchecked.sort((a, b) => weightOf(b) - weightOf(a));
}

/** The latest run that may have told whether a change works. */
export function checkOf(change: ChangedFile, work: Work, packs: Packs): Run | undefined {
  const covered = [change, ...companionsOf(change, work)];
  const hasExecuted = (run: Run) =>
    isCheck(run.purpose().kind) && run.outcome().executed?.includes(change.path) === true;
  const checks = (run: Run) =>
    covered.some((each) => isRelevantTo(run, each, packs)) &&
    ((isEvidence(run) && !run.outcome().unfinished) || hasExecuted(run));
  return findRun(runsSince(change, work), (run) => checks(run) || rehearses(run, change, packs));
}

/** A manifest or a script that changed together with code is exercised by the checks of that code. */
function companionsOf(change: ChangedFile, work: Work): ChangedFile[] {
  return change.role === 'supporting' ? work.changes.filter(({ role }) => role === 'source') : [];
}

/** No local check can try a workflow, so what the message says of checks is about the code beside it. */
function isLeftToCi(change: ChangedFile, work: Work, packs: Packs): boolean {
  return (
    companionsOf(change, work).length > 0 && !change.mapping && findIn(packs, 'ci_file', change.name) !== undefined
  );
}

/** To run the changed step by hand is often all that can be done for a workflow or a shell script. */
function rehearses({ command, wasRefused }: Run, { name, role, edits, mapping }: ChangedFile, packs: Packs): boolean {
  const isScript = findIn(packs, 'ci_file', name) !== undefined || (role === 'supporting' && isCode(name, packs));
  if (!command || mapping || /^(?:cd|echo|mkdir|git|gh)$/.test(command.program) || !isScript) return false;
  const lines = edits.flatMap(({ step }) => step.replacements.flatMap(({ after }) => after.split('\n')));
  const isStep = (line: string) => {
    const words = new Set(line.split(/[\s"']+/));
    return (
      words.has(command.program) &&
      command.words.filter(({ value }) => words.has(value)).length >= Math.min(SHARED_WORDS, command.words.length)
    );
  };
  return command.words.length > 1 && lines.some(isStep) && !wasRefused();
}

/** One file is named. It must not be a warn-only one while another would block. */
function weightOf({ mapping, role }: ChangedFile): number {
  return (mapping?.level === 'warn' ? 0 : 2) + (role === 'source' ? 1 : 0);
}
