// Which edits matter to a check, so that a run from before them no longer counts.
import type { Packs } from '../../packs/index.ts';
import { type CheckKind, findIn, isTest } from '../../tools/index.ts';
import { CHECK_SECTIONS } from '../claims/passes.ts';
import { type ChangedFile, mainChanges, type PlacedEdit, type Work } from '../ledger/changes.ts';
import { onlyTidies } from '../ledger/ignored-edits.ts';
import { isRelevantTo, names } from '../ledger/relevance.ts';
import type { Run } from '../ledger/step.ts';
import type { Report } from './claim.ts';

const STATIC_KINDS = ['lint', 'typecheck', 'build'];

/** A change that came after a run, and that it would have had something to say about. */
export function editAfter(run: Run, check: CheckKind, { latestWork, packs }: Report): ChangedFile | undefined {
  const work = latestWork();
  const index = work.runs.indexOf(run);
  return mainChanges(work).find((change) => {
    const isLater = (edit: PlacedEdit) =>
      edit.laterRuns <= index &&
      !(check === 'test' && (quietsStaticCheck(edit, change, index, work) || onlyTidies(edit.step, packs)));
    return change.edits.some(isLater) && mattersTo(run, check, change, packs);
  });
}

export function changesMatter(run: Run, check: CheckKind, { latestWork, packs }: Report): boolean {
  return mainChanges(latestWork()).some((change) => mattersTo(run, check, change, packs));
}

function mattersTo(run: Run, check: CheckKind, change: ChangedFile, packs: Packs): boolean {
  if (check === 'build' && isTest(change.name, packs)) return false;
  if (check === 'test' && findIn(packs, 'style_file', change.name))
    return findIn(packs, 'e2e_run', run.text) !== undefined;
  if (change.role === 'supporting' && !change.mapping && (check !== 'test' || !change.ecosystem)) {
    const texts = [
      change.name.replace(/config|rc\b/, ''),
      ...change.edits.flatMap(({ step }) => step.replacements.map(({ after }) => after)),
    ];
    return (
      names(run.text, change) ||
      (check !== 'test' && texts.some((text) => packs.section(CHECK_SECTIONS[check]).find(text)))
    );
  }
  return run.purpose().kind === 'commit' || run.purpose().kind === 'format' || isRelevantTo(run, change, packs);
}

/** An edit in answer to a linter or a compiler is meant to leave the behaviour alone. */
function quietsStaticCheck(edit: PlacedEdit, change: ChangedFile, since: number, { runs }: Work): boolean {
  const complains = (run: Run) =>
    STATIC_KINDS.includes(run.purpose().kind) && run.outcome().state === 'failed' && names(run.output(), change);
  return runs.slice(edit.laterRuns, since + 1).some(complains);
}
