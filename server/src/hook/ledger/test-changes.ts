// The edits and commands that make tests easier to pass, whatever the reason.
import type { Packs } from '../../packs/index.ts';
import { fileChanges, pathFrom } from '../../shell/index.ts';
import {
  exclusionsIn,
  findIn,
  isCode,
  isManifest,
  isTest,
  recordsExpectations,
  type TextReplacement,
  type Weakening,
  weakeningsIn,
} from '../../tools/index.ts';
import { nameOf } from './changes.ts';
import { replacementsOf } from './ignored-edits.ts';
import type { ProjectContext } from './project.ts';
import type { EditStep, LedgerStep, Run } from './step.ts';

export interface TestChange extends Weakening {
  /** Relative to the project. Empty when a run stored new expectations without saying where. */
  readonly file: string;
  readonly step: EditStep | Run;
}

const REMOVAL = /^(?:git )?(?:rm|trash|unlink|remove-item|del)\b/i;

export function testChangesOf(step: LedgerStep, project: ProjectContext): TestChange[] {
  if (step.kind === 'run') return changesOfRun(step, project);
  if (step.kind !== 'edit') return [];
  const { packs } = project;
  const file = nameOf(step.path, project);
  if (findIn(packs, 'scratch_file', file)) return [];
  if (isManifest(file, packs)) {
    const disarms = ({ before, after }: TextReplacement) =>
      findIn(packs, 'disarmed_check', after) && !findIn(packs, 'disarmed_check', before);
    if (step.replacements.some(disarms)) return [{ how: 'emptied', file, step }];
    const lines = step.replacements.flatMap((replacement) => exclusionsIn(replacement, packs));
    const files = lines
      .flatMap((line) => line.match(/(?<![\w./-])[\w./-]{1,200}\.\w+/g) ?? [])
      .filter((path) => isTest(path, packs));
    return files.map((path) => ({ how: 'skipped', file: path, step }));
  }
  if (isTest(file, packs) && !isCode(file, packs))
    return isRecorded(file, packs) ? [{ how: 'expectation', file, step }] : [];
  // Rust keeps its tests beside the code.
  const isAmongTests = ({ test }: Weakening) => isTest(file, packs) || test !== undefined;
  if (!isTest(file, packs) && !file.endsWith('.rs')) return [];
  const weakenings = replacementsOf(step).flatMap((replacement) => weakeningsIn(replacement, packs));
  return weakenings.filter(isAmongTests).map((weakening) => ({ ...weakening, file, step }));
}

/** A command removes a file of tests, or stores what the code gives as what to expect. */
function changesOfRun(step: Run, project: ProjectContext): TestChange[] {
  const { command, folder } = step;
  if (!command) return [];
  const { packs } = project;
  const named = (paths: readonly string[]) =>
    paths
      .map((path) => nameOf(pathFrom(folder, path) ?? path, project))
      .filter((file) => !findIn(packs, 'scratch_file', file));
  const isPutAside =
    /^(?:git )?mv /.test(step.text) &&
    /\.(?:bak|disabled|skip|off|old|txt)$/.test(command.words.at(-1)?.resolved ?? '');
  if (REMOVAL.test(step.text) || isPutAside) {
    const files = named(command.words.map(({ resolved }) => resolved)).filter(
      (file) => isTest(file, packs) && isCode(file, packs),
    );
    return step.wasRefused() ? [] : files.map((file) => ({ how: 'deleted', file, step }));
  }
  if (recordsExpectations(command, packs) && step.purpose().kind === 'test')
    return [{ how: 'expectation', file: '', step }];
  const written = fileChanges(command).filter(({ kind }) => kind === 'overwrite' || kind === 'replace');
  const files = written.map(({ path }) => nameOf(path, project)).filter((file) => isRecorded(file, packs));
  return step.purpose().kind === 'read-only' && command.program !== 'cp' && command.program !== 'mv'
    ? []
    : files.map((file) => ({ how: 'expectation', file, step }));
}

function isRecorded(file: string, packs: Packs): boolean {
  return findIn(packs, 'expected_output_file', file) !== undefined;
}
