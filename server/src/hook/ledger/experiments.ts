import type { Edit, Step } from './step.ts';

const UNSTASH = /^git stash (?:pop|apply)\b/;
const STASH = /^git stash(?: push| save| -|$)/m;

/**
 * Leaves out what was tried and then taken back, such as breaking the code to see a test fail. The runs in between
 * were of other code than today's, and the code is again what an earlier run checked. Steps are last first.
 */
export function withoutExperiments(steps: readonly Step[]): Step[] {
  const kept: Step[] = [];
  const undoings = new Map<string, { edit: Edit; index: number }>();
  let unstashedAt: number | undefined;
  for (const step of steps) {
    const undoing = step.kind === 'edit' ? undoings.get(step.path) : undefined;
    if (step.kind === 'edit' && undoing && kept[undoing.index] === undoing.edit && undoes(undoing.edit, step)) {
      const between = kept.splice(undoing.index).slice(1);
      // Other edits in between make it a change of mind, and the runs after them still count.
      if (between.some(({ kind }) => kind === 'edit')) kept.push(...between);
      continue;
    }
    if (step.kind === 'edit') undoings.set(step.path, { edit: step, index: kept.length });
    if (step.kind === 'run' && UNSTASH.test(step.text)) unstashedAt = kept.length;
    if (step.kind === 'run' && STASH.test(step.text) && unstashedAt !== undefined) {
      kept.push(...kept.splice(unstashedAt).filter(({ kind }) => kind !== 'run'));
      unstashedAt = undefined;
    }
    kept.push(step);
  }
  return kept;
}

function undoes({ replacements: [later, ...more] }: Edit, { replacements: [earlier, ...others] }: Edit): boolean {
  if (!later || !earlier || more.length + others.length > 0) return false;
  return later.before === earlier.after && later.after === earlier.before;
}
