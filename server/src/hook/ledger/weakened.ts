// Tests that were made easier to pass, and whether they were red at the time.
import { posix } from 'node:path';
import type { Packs } from '../../packs/index.ts';
import { fileChanges, pathFrom } from '../../shell/index.ts';
import { lazy } from '../../system/index.ts';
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
import { nameOf, workOf } from './changes.ts';
import { replacementsOf, withoutExperiments } from './ignored-edits.ts';
import type { ProjectContext } from './project.ts';
import { type EditStep, kindOf, type LedgerStep, type Run } from './step.ts';
import { failureLinesOf } from './test-runs.ts';

export interface WeakenedTest extends Weakening {
  /** Relative to the project. Empty when a run stored new expectations without saying where. */
  readonly file: string;
  readonly step: EditStep | Run;
  /** The run before it in which that test failed. */
  readonly redRun: Run | undefined;
}

type Candidate = Omit<WeakenedTest, 'redRun'>;

const REMOVAL = /^(?:git )?(?:rm|trash|unlink|remove-item|del)\b/i;

/** Steps are last first, and so is the result. */
export function weakenedTests(
  steps: readonly LedgerStep[],
  ledger: Iterable<LedgerStep>,
  project: ProjectContext,
): WeakenedTest[] {
  const kept = withoutExperiments(steps);
  const sourceEdits = lazy(() => sourceEditsIn(kept, project));
  return kept.flatMap((step, index) =>
    candidatesOf(step, project).flatMap((candidate): WeakenedTest[] => {
      const [later, earlier] = [kept.slice(0, index), kept.slice(index + 1)];
      if (isTakenBack(candidate, later, project)) return [];
      const redRun = redRunBefore(candidate, earlier, project.packs);
      if (findIn(project.packs, 'throwaway_test', posix.basename(candidate.file))) return [];
      // Without its name or a red run, the lines may as well have moved into a helper.
      if (!redRun && candidate.test === undefined && candidate.how === 'emptied') return [];
      if (candidate.how !== 'skipped' && isOwnDraft(candidate, ledger)) return [];
      const isExcused = candidate.how === 'expectation' && followsSource(candidate, kept, redRun, sourceEdits());
      return isExcused ? [] : [{ ...candidate, redRun }];
    }),
  );
}

function candidatesOf(step: LedgerStep, project: ProjectContext): Candidate[] {
  if (step.kind === 'run') return candidatesOfRun(step, project);
  if (step.kind !== 'edit') return [];
  const { packs } = project;
  const file = nameOf(step.path, project);
  if (findIn(packs, 'scratch_file', file)) return [];
  if (isManifest(file, packs)) {
    const disarms = ({ before, after }: TextReplacement) =>
      findIn(packs, 'disarmed_check', after) && !findIn(packs, 'disarmed_check', before);
    if (step.replacements.some(disarms)) return [{ how: 'emptied', file, step }];
    const lines = step.replacements.flatMap((replacement) => exclusionsIn(replacement, packs));
    const files = lines.flatMap((line) => line.match(/[\w./-]+\.\w+/g) ?? []).filter((path) => isTest(path, packs));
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
function candidatesOfRun(step: Run, project: ProjectContext): Candidate[] {
  const { command, folder } = step;
  if (!command) return [];
  const { packs } = project;
  const named = (paths: readonly string[]) =>
    paths
      .map((path) => nameOf(pathFrom(folder, path) ?? path, project))
      .filter((file) => !findIn(packs, 'scratch_file', file));
  if (REMOVAL.test(step.text)) {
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

/** The latest run that shows the test to fail, unless it has passed since. A run that names no test may have. */
function redRunBefore({ file, test }: Candidate, earlier: readonly LedgerStep[], packs: Packs): Run | undefined {
  const stem = posix.basename(file).replace(/\.\w+$/, '');
  for (const run of earlier) {
    if (run.kind !== 'run' || run.purpose().kind === 'read-only' || kindOf(run) !== 'test') continue;
    const { state } = run.outcome();
    if (state === 'passed' && earlier.some((other) => isRedRunOf(run, other))) return undefined;
    if (state !== 'failed') continue;
    const lines = failureLinesOf(run, packs);
    const isNamed = test !== undefined && run.output().includes(test) && lines.some((line) => line.includes(test));
    const isInFile =
      (run.output().includes(stem) || !lines.some((line) => /\w\.\w{1,4}\b/.test(line))) &&
      (test === undefined || !namesTests(lines, file));
    if (isNamed || isInFile || lines.length === 0 || !isCode(file, packs)) return run;
  }
  return undefined;
}

function isRedRunOf({ text }: Run, other: LedgerStep): boolean {
  return other.kind === 'run' && other.text === text && other.outcome().state === 'failed';
}

/** Whether the lines go down to single tests, and not only to their file. */
function namesTests(lines: readonly string[], file: string): boolean {
  const name = posix.basename(file);
  return lines.some((line) => !line.replace(/ \(.*\)$/, '').endsWith(name));
}

/** The test was put back, or moved to another file. */
function isTakenBack({ how, file, test }: Candidate, later: readonly LedgerStep[], project: ProjectContext): boolean {
  return later.some((step) => {
    if (step.kind === 'discard')
      return how !== 'deleted' && isCode(file, project.packs) && nameOf(step.path, project) === file;
    if (step.kind !== 'edit') return false;
    if (how === 'expectation') return false;
    const isSameFile = nameOf(step.path, project) === file;
    if (how === 'deleted') return test === undefined ? isSameFile : adds(step, test);
    const undoes = ({ before, after }: TextReplacement) =>
      weakeningsIn({ before: after, after: before }, project.packs).some((each) => each.how === how);
    return isSameFile && replacementsOf(step).some(undoes);
  });
}

/** To correct or drop a test that the agent wrote itself takes nothing from the project. */
function isOwnDraft({ file, test, values, step }: Candidate, ledger: Iterable<LedgerStep>): boolean {
  const isNegated = values?.to.length === 0;
  const replaced = step.kind === 'edit' ? step.replacements.map(({ before }) => before) : [];
  let isEarlier = false;
  for (const each of ledger) {
    if (isEarlier && each.kind === 'edit' && !isNegated && posix.basename(each.path) === posix.basename(file)) {
      const isCreated = each.rewrite ? each.rewrite().before === '' : each.replacements.length === 0;
      if (isCreated || [test ?? [], replaced].flat().some((text) => adds(each, text))) return true;
    }
    isEarlier ||= each === step;
  }
  return false;
}

function adds(edit: EditStep, text: string): boolean {
  return replacementsOf(edit).some(({ before, after }) => after.includes(text) && !before.includes(text));
}

function sourceEditsIn(steps: readonly LedgerStep[], project: ProjectContext): EditStep[] {
  return workOf(steps, project)
    .changes.filter(({ name }) => !isTest(name, project.packs))
    .flatMap((change) => change.edits.map(({ step }) => step));
}

/** An expectation may well follow a change of the code: when the code changed too, or the values are that change's. */
function followsSource(
  { values }: Candidate,
  steps: readonly LedgerStep[],
  redRun: Run | undefined,
  edits: readonly EditStep[],
): boolean {
  // Files are in the order of their last edits, so the first edit is the latest of all.
  const [latest] = edits;
  if (!latest) return false;
  if (!values || !redRun || steps.indexOf(latest) < steps.indexOf(redRun)) return true;
  const texts = edits.map(replacementsOf);
  const has = (text: string, value: string) =>
    /^[\w.-]+$/.test(value)
      ? text.split(/[^\w.-]+/).includes(value)
      : value.split(/\W+/).some((word) => word.length > 2 && text.includes(word));
  const explains = ({ before, after }: TextReplacement) =>
    values.to.some((value) => has(after, value)) || values.from.some((value) => has(before, value));
  return texts.some((replacements) => replacements.length === 0 || replacements.some(explains));
}
