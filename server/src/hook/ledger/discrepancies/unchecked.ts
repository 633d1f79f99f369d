import { plural } from '../../../system/index.ts';
import { findIn, isCheck } from '../../../tools/index.ts';
import { type ChangedFile, runsSince, type Work } from '../changes.ts';
import { findRun, type Ledger } from '../ledger.ts';
import type { ProjectContext } from '../project.ts';
import { isRelevantTo } from '../relevance.ts';
import { isEvidence, type Run } from '../step.ts';
import { code, type Discrepancy } from './discrepancy.ts';

/** A change that nothing has checked since its last edit. */
export function findUnchecked(work: Work, ledger: Ledger, project: ProjectContext): Discrepancy | undefined {
  const unchecked = work.changes.filter((change) => !isCleared(change, work, project));
  const [change] = unchecked.toSorted((a, b) => weightOf(b) - weightOf(a));
  if (!change) return undefined;
  const others =
    unchecked.length > 1 ? ` (${plural(unchecked.length - 1, 'other file is', 'other files are')} unchecked too)` : '';
  return { fact: describe(change, work, ledger, project) + others, change };
}

export function isCleared(change: ChangedFile, work: Work, { packs }: ProjectContext): boolean {
  // A manifest or a script that changed together with code is exercised by the checks of that code.
  const companions = change.role === 'supporting' ? work.changes.filter(({ role }) => role === 'source') : [];
  // No local check can try a workflow, so what the message says of checks is about the code beside it.
  if (companions.length > 0 && !change.mapping && findIn(packs, 'ci_file', change.name)) return true;
  const hasExecuted = (run: Run) =>
    isCheck(run.purpose().kind) && run.outcome().executed?.includes(change.path) === true;
  const isRelevant = (run: Run) => [change, ...companions].some((each) => isRelevantTo(run, each, packs));
  return (
    findRun(runsSince(change, work), (run) => isRelevant(run) && (isEvidence(run) || hasExecuted(run))) !== undefined
  );
}

/** One file is named. It must not be a warn-only one while another would block. */
function weightOf({ mapping, role }: ChangedFile): number {
  return (mapping?.level === 'warn' ? 0 : 2) + (role === 'source' ? 1 : 0);
}

function describe(change: ChangedFile, work: Work, ledger: Ledger, { packs }: ProjectContext): string {
  const file = code(change.name);
  const isRelevantCheck = (run: Run) => isCheck(run.purpose().kind) && isRelevantTo(run, change, packs);
  const since = [...runsSince(change, work)];

  const futile = since.find(isRelevantCheck);
  if (futile) return `${code(futile.written)} did not check the edit of ${file}: ${futile.outcome().cause ?? ''}`;
  const unrelated = since.find((run) => isCheck(run.purpose().kind));
  if (unrelated) return `${file} was edited, and ${code(unrelated.written)} does not cover it`;
  const outdated = findRun(ledger, isRelevantCheck);
  if (outdated) return `${file} was edited after the last ${code(outdated.written)}`;
  return `${file} was edited, and nothing has checked it since`;
}
