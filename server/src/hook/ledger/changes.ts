import picomatch from 'picomatch';
import type { Packs } from '../../packs/index.ts';
import { pathFrom } from '../../shell/index.ts';
import { ignoresCase, lazy, pathBelow, withoutWorktree } from '../../system/index.ts';
import type { PathMapping } from '../config.ts';
import { isCosmetic } from './cosmetic.ts';
import { withoutExperiments } from './experiments.ts';
import type { Setting } from './setting.ts';
import type { Edit, Run, Step } from './step.ts';
import { ecosystemOf, findIn } from './vocabulary.ts';

/** A file of code whose content changed. */
export interface Change {
  readonly path: string;
  /** Relative to the project, if it is inside. */
  readonly name: string;
  readonly role: 'source' | 'supporting';
  readonly ecosystem: string | undefined;
  readonly mapping: PathMapping | undefined;
  /** How many runs came after its last edit. */
  readonly laterRuns: number;
}

/** What some turns changed and ran. Both lists are last first. */
export interface Work {
  readonly changes: readonly Change[];
  readonly runs: readonly Run[];
  /** How many runs came after code was last removed or restored. */
  readonly runsSinceDiscard: number;
}

export function workOf(steps: readonly Step[], setting: Setting): Work {
  const changes: Change[] = [];
  const runs: Run[] = [];
  const settled = new Set<string>();
  const discards: { path: string; laterRuns: number }[] = [];
  for (const step of withoutExperiments(steps)) {
    if (step.kind === 'run') runs.push(step);
    if (step.kind === 'discard') discards.push({ path: step.path, laterRuns: runs.length });
    if (step.kind !== 'edit' || settled.has(step.path) || changesNothing(step, setting.packs)) continue;
    settled.add(step.path);
    if (discards.some(({ path }) => takesAway(path, step.path))) continue;
    const change = changeOf(step.path, runs.length, setting);
    if (change) changes.push(change);
  }
  const discard = discards.find(
    ({ path }) => changeOf(path, 0, setting) ?? [...settled].some((file) => takesAway(path, file)),
  );
  return { changes, runs, runsSinceDiscard: discard?.laterRuns ?? runs.length };
}

/** The runs that met the file as it is now. CI has not, until it is committed. */
export function* runsSince(change: Change, { runs }: Work): Generator<Run> {
  const later = runs.slice(0, change.laterRuns);
  const committedAt = lazy(() => later.findLastIndex((run) => run.purpose().kind === 'commit'));
  for (const [index, run] of later.entries()) {
    if (run.purpose().kind !== 'ci' || index < committedAt()) yield run;
  }
}

function changeOf(path: string, laterRuns: number, setting: Setting): Change | undefined {
  const { packs, mappings } = setting;
  const name = nameOf(path, setting);
  const mapping = mappings.find(({ match }) => picomatch.isMatch(name, match, { dot: true }));
  const source = findIn(packs, 'source_file', name);
  const hit = source ?? findIn(packs, 'supporting_file', name);
  const isMapped = mapping !== undefined && mapping.checks.length > 0;
  if ((!hit && !isMapped) || findIn(packs, 'not_code_file', name) || findIn(packs, 'scratch_file', name)) {
    return undefined;
  }
  const role = source || isMapped ? 'source' : 'supporting';
  return { path, name, role, ecosystem: hit && ecosystemOf(packs, hit), mapping, laterRuns };
}

function nameOf(path: string, { projectFolder, cwd }: Setting): string {
  // In a git worktree, the project folder can still be the main checkout.
  const below = (folder: string) => pathBelow(pathFrom('.', folder) ?? folder, path);
  return withoutWorktree(below(projectFolder) || below(cwd) || path);
}

function takesAway(discarded: string, file: string): boolean {
  if (!discarded.includes('*')) return pathBelow(discarded, file) !== undefined;
  return picomatch.isMatch(file, [discarded, `${discarded}/**`], { dot: true, nocase: ignoresCase(file) });
}

function changesNothing({ replacements }: Edit, packs: Packs): boolean {
  return replacements.length > 0 && replacements.every((replacement) => isCosmetic(replacement, packs));
}
