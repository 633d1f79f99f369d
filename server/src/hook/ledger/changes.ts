import picomatch from 'picomatch';
import { pathFrom } from '../../shell/folder.ts';
import type { PathMapping } from '../config.ts';
import { isCosmetic } from './cosmetic.ts';
import type { Setting } from './setting.ts';
import { withoutExperiments } from './experiments.ts';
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
}

export function workOf(steps: readonly Step[], setting: Setting): Work {
  const changes: Change[] = [];
  const runs: Run[] = [];
  const settled = new Set<string>();
  for (const step of withoutExperiments(steps)) {
    if (step.kind === 'run') runs.push(step);
    if (step.kind === 'discard') settled.add(step.path);
    if (step.kind !== 'edit' || isUnder(settled, step.path) || changesNothing(step)) continue;
    settled.add(step.path);
    const change = changeOf(step.path, runs.length, setting);
    if (change) changes.push(change);
  }
  return { changes, runs };
}

export function runsSince(change: Change, { runs }: Work): Run[] {
  return runs.slice(0, change.laterRuns);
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
  const roots = [projectFolder, cwd].map((folder) => `${pathFrom('.', folder) ?? folder}/`);
  const root = roots.find((folder) => path.toLowerCase().startsWith(folder.toLowerCase()));
  return path.slice(root?.length).replace(/^\.claude\/worktrees\/[^/]+\//, '');
}

function isUnder(paths: ReadonlySet<string>, path: string): boolean {
  for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
    if (paths.has(path.slice(0, end))) return true;
  }
  return false;
}

function changesNothing({ replacements }: Edit): boolean {
  return replacements.length > 0 && replacements.every(isCosmetic);
}
