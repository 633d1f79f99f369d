import picomatch from 'picomatch';
import { pathFrom } from '../../shell/index.ts';
import { ignoresCase, lazy, pathBelow, withoutWorktree } from '../../system/index.ts';
import { findIn, kindOfFile } from '../../tools/index.ts';
import type { PathMapping } from '../config.ts';
import { changesNothing, withoutExperiments } from './ignored-edits.ts';
import type { ProjectContext } from './project.ts';
import type { EditStep, LedgerStep, Run } from './step.ts';

const LAST_NAME = /\/(\w[\w.-]+)$/;

/** A file of code whose content changed. */
export interface ChangedFile {
  readonly path: string;
  /** Relative to the project, if it is inside. */
  readonly name: string;
  readonly role: 'source' | 'supporting';
  readonly ecosystem: string | undefined;
  readonly mapping: PathMapping | undefined;
  /** How many runs came after its last edit. */
  readonly laterRuns: number;
  /** Last first. */
  readonly edits: readonly PlacedEdit[];
}

export interface PlacedEdit {
  readonly step: EditStep;
  readonly laterRuns: number;
}

/** What some turns changed and ran. Both lists are last first. */
export interface Work {
  readonly changes: readonly ChangedFile[];
  readonly runs: readonly Run[];
  /** How many runs came after code was last removed or restored. */
  readonly runsSinceDiscard: number;
}

export function workOf(steps: readonly LedgerStep[], project: ProjectContext): Work {
  const runs: Run[] = [];
  const editsByPath = new Map<string, PlacedEdit[]>();
  const discards: { path: string; laterRuns: number }[] = [];
  for (const step of withoutExperiments(steps)) {
    if (step.kind === 'run') runs.push(step);
    if (step.kind === 'discard') discards.push({ path: step.path, laterRuns: runs.length });
    if (step.kind !== 'edit' || changesNothing(step, project.packs)) continue;
    const edits = editsByPath.get(step.path) ?? [];
    editsByPath.set(step.path, edits);
    if (!discards.some(({ path }) => takesAway(path, step.path))) edits.push({ step, laterRuns: runs.length });
  }
  const changes = [...editsByPath].flatMap(([path, edits]): ChangedFile[] => {
    const file = edits[0] && fileAt(path, project);
    return file ? [{ ...file, laterRuns: edits[0]?.laterRuns ?? 0, edits }] : [];
  });
  const discard = discards.find(
    ({ path }) => fileAt(path, project) ?? [...editsByPath.keys()].some((file) => takesAway(path, file)),
  );
  return { changes, runs, runsSinceDiscard: discard?.laterRuns ?? runs.length };
}

/** The changes of source code, or else all of them. */
export function mainChanges({ changes }: Work): readonly ChangedFile[] {
  const sources = changes.filter(({ role }) => role === 'source');
  return sources.length > 0 ? sources : changes;
}

/** Whether a run met any of the work's edits. One that did not shows how things stood before. */
export function cameAfterEdit(run: Run, { runs, changes }: Work): boolean {
  const index = runs.indexOf(run);
  return index >= 0 && changes.some(({ edits }) => edits.some(({ laterRuns }) => laterRuns > index));
}

/** The runs that met the file as it is now. CI has not, until it is committed. */
export function* runsSince(change: ChangedFile, { runs }: Work): Generator<Run> {
  const later = runs.slice(0, change.laterRuns);
  const committedAt = lazy(() => later.findLastIndex((run) => run.purpose().kind === 'commit'));
  for (const [index, run] of later.entries()) {
    if (run.purpose().kind !== 'ci' || index < committedAt()) yield run;
  }
}

function fileAt(path: string, project: ProjectContext): Omit<ChangedFile, 'laterRuns' | 'edits'> | undefined {
  const { packs, mappings } = project;
  const name = nameOf(path, project);
  const mapping = mappings.find(({ match }) => picomatch.isMatch(name, match, { dot: true }));
  const kind = kindOfFile(name, packs);
  const isMapped = mapping !== undefined && mapping.checks.length > 0;
  if ((!kind && !isMapped) || findIn(packs, 'not_code_file', name) || findIn(packs, 'scratch_file', name)) {
    return undefined;
  }
  const role = isMapped || !kind ? 'source' : kind.role;
  return { path, name, role, ecosystem: kind?.ecosystem, mapping };
}

export function nameOf(path: string, { projectFolder, cwd }: ProjectContext): string {
  // In a git worktree, the project folder can still be the main checkout.
  const below = (folder: string) => pathBelow(pathFrom('.', folder) ?? folder, path);
  return withoutWorktree(below(projectFolder) || below(cwd) || path);
}

export function takesAway(discarded: string, file: string): boolean {
  if (!discarded.includes('*')) {
    // Each removal is held against each edit, and comparing whole paths is slow.
    const name = LAST_NAME.exec(discarded)?.[1] ?? '';
    return file.toLowerCase().includes(name.toLowerCase()) && pathBelow(discarded, file) !== undefined;
  }
  return picomatch.isMatch(file, [discarded, `${discarded}/**`], { dot: true, nocase: ignoresCase(file) });
}
