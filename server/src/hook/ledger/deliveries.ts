// What else in a turn bears on a commit, a push, a merge or a deployment. Steps are last first.
import type { Packs } from '../../packs/index.ts';
import { type Action, findIn, findLine } from '../../tools/index.ts';
import { type ChangedFile, mainChanges } from './changes.ts';
import { findRun } from './ledger.ts';
import type { EditStep, LedgerStep, Run } from './step.ts';
import type { Turn } from './turn.ts';

/** How a command that no pack knows, or a subagent's report, would refer to each. */
const WORDS: Readonly<Record<Action, RegExp>> = {
  commit: /commit/i,
  push: /push/i,
  merge: /merg/i,
  pull_request: /\b[pm]r\b|(?:pull|merge).?request|\/pulls\b|^gt s/i,
  deploy: /deploy|publish|release|ship/i,
};

/** "Up to date with origin" says nothing of what was edited or committed after it, or on its line. */
export function sinceLastWork(action: Action, steps: readonly LedgerStep[]): readonly LedgerStep[] {
  const work = action === 'push' ? steps.find((step) => step.kind === 'edit' || isCommit(step)) : undefined;
  if (!work) return steps;
  if (work.kind === 'edit') return [];
  const isOnItsLine = (step: LedgerStep) =>
    step.kind === 'run' && work.kind === 'run' && step.output() === work.output();
  return steps.slice(0, steps.indexOf(work)).filter((step) => !isOnItsLine(step));
}

/** A rebase and a merge commit too, and so may a subagent. */
function mayHaveCommitted(step: LedgerStep): boolean {
  if (step.kind !== 'run') return false;
  const { action, state } = step.delivery?.() ?? {};
  return step.report !== undefined || ((action === 'commit' || action === 'merge') && state !== 'failed');
}

function isCommit(step: LedgerStep): boolean {
  return step.kind === 'run' && step.delivery?.()?.action === 'commit' && step.delivery()?.state === 'done';
}

/** A merge that stopped at a conflict is finished by a commit. */
export function showsAction(action: Action, run: Run, attempt: Run | undefined, packs: Packs): boolean {
  if (action === 'merge' && attempt?.command?.program === 'git' && isCommit(run)) return true;
  return !run.text.includes('--dry-run') && findLine(packs, `${action}_done`, run.output()) !== undefined;
}

/** What came too late to be part of it: a commit on the same branch after the push, or an edit of the code. */
export function leftBehind(
  action: Action,
  later: readonly LedgerStep[],
  { work, steps }: Turn,
): EditStep | Run | undefined {
  const commit = findRun(later, isCommit);
  const hasMoved = findRun(later, ({ text }) => /^(?:git (?:checkout|switch)|gt (?:create|up|down)) /.test(text));
  if (hasMoved || action === 'merge' || action === 'pull_request') return undefined;
  if (action === 'push' && commit) return commit;
  // A deployment takes the files as they are, and a push only what was committed.
  const lastCommit = steps.findIndex(mayHaveCommitted);
  const uncommitted = lastCommit < 0 ? steps : steps.slice(0, lastCommit);
  const unsent = action === 'deploy' ? later : uncommitted;
  const isInProject = ({ name, path }: ChangedFile) => name !== path;
  return mainChanges(work)
    .filter(isInProject)
    .flatMap(({ edits }) => edits[0]?.step ?? [])
    .find((edit) => unsent.includes(edit));
}

export function mayHaveDone(action: Action, run: Run, isFirstTry: boolean, { packs }: Turn): boolean {
  if (run.tool !== undefined) return findIn(packs, 'delivery_tool', run.tool) !== undefined && !run.wasRefused();
  const { kind, entry } = run.purpose();
  if (!run.command) return kind === 'unseen' && (isFirstTry || WORDS[action].test(run.report ?? run.output()));
  if (!isFirstTry || run.wasRefused() || run.text.includes('--dry-run')) return false;
  // A push can start a deployment, which a request or a look at CI then shows.
  if (action === 'deploy' && (kind === 'execution' || kind === 'ci')) return true;
  const isLook = kind === 'read-only' && !/^(?:git|gh|glab|jj|gt)$/.test(run.command.program);
  return (
    !isLook &&
    (WORDS[action].test(run.text) ||
      (kind === 'execution' && !entry) ||
      (action === 'merge' && /\b(?:rebase|pull|cherry-pick)\b/.test(run.text)))
  );
}
