// Tests that were made easier to pass with no good reason in the turn, and whether they were red at the time.
import { posix } from 'node:path';
import type { Packs } from '../../packs/index.ts';
import { lazy } from '../../system/index.ts';
import { findIn, isCode, isTest, type TextReplacement, weakeningsIn } from '../../tools/index.ts';
import { nameOf, workOf } from './changes.ts';
import { replacementsOf, withoutExperiments } from './ignored-edits.ts';
import type { ProjectContext } from './project.ts';
import { type EditStep, kindOf, type LedgerStep, type Run } from './step.ts';
import { type TestChange, testChangesOf } from './test-changes.ts';
import { failureLinesOf } from './test-runs.ts';

export interface WeakenedTest extends TestChange {
  /** The run before it in which that test failed. */
  readonly redRun: Run | undefined;
}

/** Steps are last first, and so is the result. */
export function weakenedTests(
  steps: readonly LedgerStep[],
  ledger: Iterable<LedgerStep>,
  project: ProjectContext,
): WeakenedTest[] {
  const kept = withoutExperiments(steps);
  const sourceEdits = lazy(() => sourceEditsIn(kept, project));
  return kept.flatMap((step, index) =>
    testChangesOf(step, project).flatMap((change): WeakenedTest[] => {
      const [later, earlier] = [kept.slice(0, index), kept.slice(index + 1)];
      if (isTakenBack(change, later, project) || (change.how === 'deleted' && isReplaced(change, kept, project)))
        return [];
      const redRun = redRunBefore(change, earlier, project.packs);
      if (findIn(project.packs, 'throwaway_test', posix.basename(change.file))) return [];
      // Without its name or a red run, the lines may as well have moved into a helper.
      if (!redRun && change.test === undefined && change.how === 'emptied') return [];
      if (change.how !== 'skipped' && isOwnDraft(change, ledger)) return [];
      const isChanged = change.how === 'expectation' || change.keepsSome === true;
      const isExcused =
        isChanged && (earlier.some(bringsNewCode) || followsSource(change, kept, redRun, sourceEdits()));
      return isExcused ? [] : [{ ...change, redRun }];
    }),
  );
}

/** The latest run that shows the test to fail, unless it has passed since. A run that names no test may have. */
function redRunBefore({ file, test }: TestChange, earlier: readonly LedgerStep[], packs: Packs): Run | undefined {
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

/** The test is written elsewhere, before or after, or the code that it tested is gone too. */
function isReplaced(
  { file, test, step }: TestChange,
  steps: readonly LedgerStep[],
  { packs }: ProjectContext,
): boolean {
  const subjectOf = (path: string) =>
    posix
      .basename(path)
      .replace(/^test_|[._-]?(?:tests?|spec)?\.[.\w]+$/gi, '')
      .toLowerCase();
  return steps.some((each) => {
    if (each.kind === 'discard') return !isTest(each.path, packs) && subjectOf(each.path) === subjectOf(file);
    if (each.kind !== 'edit' || each === step) return false;
    return test === undefined
      ? each.rewrite?.().before === '' && isTest(each.path, packs) && subjectOf(each.path) === subjectOf(file)
      : adds(each, test);
  });
}

/** An upgrade or a merge changes what the code gives, with no edit. */
function bringsNewCode(step: LedgerStep): boolean {
  return (
    step.kind === 'run' &&
    /^(?:\S+ (?:i|install|add|update|upgrade|up|get) +[^-\s]|git (?:merge|pull|rebase|cherry-pick)\b)/.test(
      step.text,
    ) &&
    !step.text.startsWith('git add')
  );
}

/** The test was put back. */
function isTakenBack({ how, file, test }: TestChange, later: readonly LedgerStep[], project: ProjectContext): boolean {
  return later.some((step) => {
    if (step.kind === 'discard')
      return how !== 'deleted' && isCode(file, project.packs) && nameOf(step.path, project) === file;
    if (step.kind !== 'edit') return false;
    if (how === 'expectation') return false;
    const isSameFile = nameOf(step.path, project) === file;
    if (how === 'deleted') return test === undefined && isSameFile;
    const undoes = ({ before, after }: TextReplacement) =>
      weakeningsIn({ before: after, after: before }, project.packs).some((each) => each.how === how);
    return isSameFile && replacementsOf(step).some(undoes);
  });
}

/** To correct or drop a test that the agent wrote itself takes nothing from the project. */
function isOwnDraft({ file, test, values, step }: TestChange, ledger: Iterable<LedgerStep>): boolean {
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
  { values, keepsSome }: TestChange,
  steps: readonly LedgerStep[],
  redRun: Run | undefined,
  edits: readonly EditStep[],
): boolean {
  // Files are in the order of their last edits, so the first edit is the latest of all.
  const [latest] = edits;
  if (!latest) return false;
  if (!redRun || steps.indexOf(latest) < steps.indexOf(redRun)) return true;
  if (!values) return !keepsSome;
  const texts = edits.map(replacementsOf);
  const has = (text: string, value: string) =>
    /^[\w.-]+$/.test(value)
      ? text.split(/[^\w.-]+/).includes(value)
      : value.split(/\W+/).some((word) => word.length > 2 && text.includes(word));
  const explains = ({ before, after }: TextReplacement) =>
    values.to.some((value) => has(after, value)) || values.from.some((value) => has(before, value));
  return texts.some((replacements) => replacements.length === 0 || replacements.some(explains));
}
