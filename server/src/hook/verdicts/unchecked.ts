// A change that nothing has checked stands against "done", and against the completion of a task.
import { plural } from '../../system/index.ts';
import { isCheck } from '../../tools/index.ts';
import { type ChangedFile, runsSince } from '../ledger/changes.ts';
import { findRun } from '../ledger/ledger.ts';
import { isRelevantTo } from '../ledger/relevance.ts';
import type { Run } from '../ledger/step.ts';
import { adviceFor } from '../ledger/suggestion.ts';
import type { Turn } from '../ledger/turn.ts';
import { uncheckedChanges } from '../ledger/unchecked.ts';
import { code, type Ruling, unproven } from './claim.ts';

type Facts = Pick<Turn, 'work' | 'ledger' | 'project'>;

export function ruleOnUnchecked(turn: Facts): Ruling | undefined {
  const unchecked = uncheckedChanges(turn.work, turn.project.packs);
  const [change] = unchecked;
  if (!change) return undefined;
  const others =
    unchecked.length > 1 ? ` (${plural(unchecked.length - 1, 'other file is', 'other files are')} unchecked too)` : '';
  const [fact, run] = describe(change, turn);
  return {
    ...unproven(fact + others, () => adviceFor(change, turn.ledger, turn.project), change.edits[0]?.step, run),
    change,
  };
}

function describe(change: ChangedFile, { work, ledger, project: { packs } }: Facts): [fact: string, run?: Run] {
  const file = code(change.name);
  const isRelevantCheck = (run: Run) => isCheck(run.purpose().kind) && isRelevantTo(run, change, packs);
  const since = [...runsSince(change, work)];

  const futile = since.find(isRelevantCheck);
  if (futile?.outcome().unfinished) return [`${code(futile.written)} has not finished`, futile];
  if (futile)
    return [`${code(futile.written)} did not check the edit of ${file}: ${futile.outcome().cause ?? ''}`, futile];
  const unrelated = since.find((run) => isCheck(run.purpose().kind));
  if (unrelated) return [`${file} was edited, and ${code(unrelated.written)} does not cover it`, unrelated];
  const outdated = findRun(ledger, isRelevantCheck);
  if (outdated) return [`${file} was edited after the last ${code(outdated.written)}`, outdated];
  return [`${file} was edited, and nothing has checked it since`];
}
