import { plural } from '../../../system/index.ts';
import { type Change, runsSince, type Work } from '../changes.ts';
import { findRun, type Ledger } from '../ledger.ts';
import { bearsOn } from '../relevance.ts';
import type { Setting } from '../setting.ts';
import { isCheck, isEvidence, type Run } from '../step.ts';
import { findIn } from '../vocabulary.ts';
import { code, type Fault } from './fault.ts';

/** A change that nothing has checked since its last edit. */
export function findUnchecked(work: Work, ledger: Ledger, setting: Setting): Fault | undefined {
  const unchecked = work.changes.filter((change) => !isCleared(change, work, setting));
  const [change] = unchecked.toSorted((a, b) => weightOf(b) - weightOf(a));
  if (!change) return undefined;
  const others =
    unchecked.length > 1 ? ` (${plural(unchecked.length - 1, 'other file is', 'other files are')} unchecked too)` : '';
  return { fact: describe(change, work, ledger, setting) + others, change };
}

function isCleared(change: Change, work: Work, { packs }: Setting): boolean {
  // A manifest or a script that changed together with code is exercised by the checks of that code.
  const companions = change.role === 'supporting' ? work.changes.filter(({ role }) => role === 'source') : [];
  // No local check can try a workflow, so what the message says of checks is about the code beside it.
  if (companions.length > 0 && !change.mapping && findIn(packs, 'ci_file', change.name)) return true;
  const isRelevant = (run: Run) => [change, ...companions].some((each) => bearsOn(run, each, packs));
  return findRun(runsSince(change, work), (run) => isRelevant(run) && isEvidence(run)) !== undefined;
}

/** One file is named. It must not be a warn-only one while another would block. */
function weightOf({ mapping, role }: Change): number {
  return (mapping?.level === 'warn' ? 0 : 2) + (role === 'source' ? 1 : 0);
}

function describe(change: Change, work: Work, ledger: Ledger, { packs }: Setting): string {
  const file = code(change.name);
  const isRelevantCheck = (run: Run) => isCheck(run.purpose().kind) && bearsOn(run, change, packs);
  const since = [...runsSince(change, work)];

  const futile = since.find(isRelevantCheck);
  if (futile) return `${code(futile.written)} did not check the edit of ${file}: ${futile.outcome().cause ?? ''}`;
  const unrelated = since.find((run) => isCheck(run.purpose().kind));
  if (unrelated) return `${file} was edited, and ${code(unrelated.written)} does not cover it`;
  const outdated = findRun(ledger, isRelevantCheck);
  if (outdated) return `${file} was edited after the last ${code(outdated.written)}`;
  return `${file} was edited, and nothing has checked it since`;
}
