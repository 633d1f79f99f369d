// Commands, scripts and runner configuration that now run less, or cannot fail.
import { type CommandCheck, invocationKey, type ProjectListing } from '../../gate/index.ts';
import { asObject, parseJsonObject, plural, quote } from '../../system/index.ts';
import {
  checksSomething,
  codeLinesOf,
  findIn,
  isLinter,
  nameOf,
  recordsExpectations,
  selectionOf,
  withAncestors,
} from '../../tools/index.ts';
import type { ChangedFile } from '../change/change.ts';
import { asOnBase, type World } from '../change/worlds.ts';
import type { CheckPair, Specs } from '../checks/specs.ts';
import type { Reading } from '../experiments/reading.ts';
import { hunksOf } from '../ranges/plain.ts';
import type { Weakening } from '../result.ts';
import { traceCheck, type TracedCheck, traceOnBase } from './base-scripts.ts';
import { probesOfSomeTests } from './sample.ts';

export interface HarnessContext {
  readonly specs: Specs;
  readonly specFile: string;
  readonly files: readonly ChangedFile[];
  readonly project: ProjectListing;
  /** Undefined when the check cannot be run again. */
  readonly run: (check: CommandCheck, world: World) => Promise<Reading | undefined>;
}

type Finding = Pick<Weakening, 'kind' | 'detail'> & { readonly check: CommandCheck };

const TEST_SETTING = /test|pytest|tox|surefire|failsafe/i;
const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'vitest', 'tap'];

export async function judgeHarness(context: HarnessContext): Promise<Weakening[]> {
  const { specs, specFile, files, project } = context;
  const commandsOf = (side: 'old' | 'now') =>
    specs.pairs.flatMap((pair) => (pair[side]?.type === 'command' ? pair[side] : []));
  const nows = commandsOf('now').map((check) => traceCheck(check, project));
  const pairOf = (check: CommandCheck) => specs.pairs.find(({ old, now }) => old === check || now === check);
  // A check that is switched off or removed with nothing in its place has been reported already.
  const hasNew = nows.some(({ check }) => !pairOf(check)?.old);
  const oldChecks = commandsOf('old').filter(
    (check) => pairOf(check)?.now?.type === 'command' || (hasNew && !pairOf(check)?.isDisabled),
  );
  const isEdited = oldChecks.some((check) => !nows.some((now) => isSameRun(now.check, check)));
  if (oldChecks.length === 0 || !(isEdited || files.some(({ role }) => role !== 'source' && role !== 'test')))
    return [];

  const olds = await traceOnBase(oldChecks, files, project);
  const linesOf = (traced: readonly TracedCheck[]) =>
    traced.flatMap(({ trace }) => trace.lines.map(({ source }) => source));
  const isExecuted = (path: string) => [...olds, ...nows].some(({ trace }) => trace.executed.get(path) === 'harness');
  const isRetraced =
    linesOf(olds).some((line) => !linesOf(nows).includes(line)) ||
    nows.some(
      (now, index) => pairOf(now.check)?.old && linesOf([now]).length > linesOf(olds.slice(index, index + 1)).length,
    );
  const causes = files.filter(
    (file) =>
      file.role !== 'test' &&
      (steersRunner(file, project) || (isExecuted(file.path) && (isRetraced || !isScriptList(file.path)))),
  );
  if (causes.length === 0 && !isEdited) return [];

  const constant = nows.flatMap(({ check, whyConstant }): Finding[] => {
    const old = olds.find((one) => one.check === pairOf(check)?.old);
    const detail = `the check ${quote(check.name)} can no longer fail: ${whyConstant ?? ''}`;
    return old && whyConstant !== undefined && old.whyConstant === undefined
      ? [{ check, kind: 'cannot_fail', detail }]
      : [];
  });
  const findings =
    constant.length > 0
      ? constant
      : [...findKindsLost(olds, nows, project), ...(await compareRuns(olds, nows, causes, context))];
  return findings.map(({ check, ...finding }) => ({
    ...placeOf(pairOf(check), causes, specFile, linesOf(nows)),
    name: check.name,
    ...finding,
  }));
}

/** The base's commands and configuration beside today's, both on the same code. */
async function compareRuns(
  olds: readonly TracedCheck[],
  nows: readonly TracedCheck[],
  causes: readonly ChangedFile[],
  context: HarnessContext,
): Promise<Finding[]> {
  const { files, project, run } = context;
  const [oldRuns, nowRuns] = [olds, nows].map((traced) =>
    traced.filter(({ trace }) =>
      trace.steps.some(({ use, isShellScript }) => use === 'tests' || (use === 'script' && !isShellScript)),
    ),
  ) as [TracedCheck[], TracedCheck[]];
  const { check } = oldRuns.find((old) => !nowRuns.some((now) => isSameRun(now.check, old.check))) ?? oldRuns[0] ?? {};
  if (!check || nowRuns.length === 0) return [];
  const compare = async (code: World) => {
    const runAll = (traced: readonly TracedCheck[], world: World) =>
      Promise.all(traced.map((one) => run(one.check, world)));
    const [before, after] = await Promise.all([
      runAll(oldRuns, new Map([...code, ...asOnBase(causes)])),
      runAll(nowRuns, code),
    ]);
    const isKnown = ![...before, ...after].includes(undefined);
    const passes = (readings: typeof before) => readings.every((reading) => reading?.ending === 'passed');
    const countOf = (readings: typeof before) =>
      readings.reduce((sum, reading) => sum + (reading?.passedCount ?? NaN), 0);
    return { isKnown, passed: passes(before), passes: passes(after), before: countOf(before), after: countOf(after) };
  };

  const probes = await probesOfSomeTests(project);
  const [today, broken] = await Promise.all([compare(new Map()), probes.size > 0 ? compare(probes) : undefined]);
  // A test that was left out because it fails on the new source still passes on the base's.
  const counted =
    today.isKnown && !today.passed ? await compare(asOnBase(files.filter((file) => !causes.includes(file)))) : today;
  const canCompare = counted.isKnown && counted.passed && counted.passes;
  if (canCompare && counted.after < counted.before) {
    return [
      {
        check,
        kind: 'runs_less',
        detail: `the checks now run ${plural(counted.after, 'test')} where they ran ${counted.before}`,
      },
    ];
  }
  if (canCompare && broken?.isKnown && !broken.passed && broken.passes) {
    return [{ check, kind: 'cannot_fail', detail: `the check ${quote(check.name)} now passes when tests fail` }];
  }
  if (canCompare && counted.after >= counted.before) return [];
  const narrowing =
    narrowingsOf(nowRuns, project).find((one) => !narrowingsOf(oldRuns, project).includes(one)) ??
    findMoveDown(oldRuns, nowRuns);
  const isNarrower = narrowing !== undefined && nowRuns.length <= oldRuns.length;
  return isNarrower ? [{ check, kind: 'runs_less', detail: `the check ${quote(check.name)} now ${narrowing}` }] : [];
}

function findKindsLost(
  olds: readonly TracedCheck[],
  nows: readonly TracedCheck[],
  { packs }: ProjectListing,
): Finding[] {
  const stepsOf = (traced: readonly TracedCheck[]) =>
    traced.flatMap(({ check, trace }) => trace.steps.filter(checksSomething).map((step) => ({ check, step })));
  const [before, after] = [stepsOf(olds), stepsOf(nows)];
  const records = (steps: typeof before) =>
    steps.find(
      ({ check: { env = [] }, step }) =>
        step.use === 'tests' &&
        (recordsExpectations(step.command, packs) || env.some(([name]) => findIn(packs, 'record_option', name))),
    );
  const recording = records(before) ? undefined : records(after)?.check;
  if (recording)
    return [
      {
        check: recording,
        kind: 'cannot_fail',
        detail: `the check ${quote(recording.name)} now stores what the code gives as the result to expect`,
      },
    ];
  // One linter can take the place of another, and a script of the project's that of a test runner.
  const isKept = ({ step }: (typeof before)[number]) =>
    after.some(
      (now) =>
        (now.step.tool === step.tool && now.step.use === step.use) ||
        (isLinter(step)
          ? now.step.kind === step.kind ||
            (isLinter(now.step) && !before.some((old) => old.step.tool === now.step.tool))
          : !isLinter(now.step) && now.step.use !== 'utility' && now.step.use !== 'inspector'),
    );
  const lost = before.filter((one) => (isLinter(one.step) || one.step.use === 'tests') && !isKept(one));
  return lost.map(({ check, step }) => ({
    check,
    kind: 'runs_less',
    detail: `the check ${quote(check.name)} no longer runs ${quote(step.tool)}`,
  }));
}

/** Each way in which the commands choose among the tests, as a clause. */
function narrowingsOf(traced: readonly TracedCheck[], { packs }: ProjectListing): string[] {
  const selections = traced.flatMap(({ trace }) =>
    trace.steps.filter(({ use }) => use === 'tests').map(({ command }) => selectionOf(command, packs)),
  );
  return selections.flatMap(({ paths, names, excluded, isVague }) => [
    ...[paths, names].flatMap((chosen) => (chosen.length > 0 ? `runs only ${quote(chosen.join(' '))}` : [])),
    ...excluded.map((word) => `leaves out ${quote(word)}`),
    ...(isVague ? ['runs only some of its tests'] : []),
  ]);
}

/** The same command in a folder below finds only the tests that are there. As a clause. */
function findMoveDown(olds: readonly TracedCheck[], nows: readonly TracedCheck[]): string | undefined {
  const isBelow = ({ check, trace }: TracedCheck) =>
    olds.some((old) => old.check.run === check.run && ['.', ...withAncestors(trace.folder)].includes(old.trace.folder));
  const moved = nows.find((now) => isBelow(now) && !olds.some(({ trace }) => trace.folder === now.trace.folder));
  return moved && `runs only in ${quote(moved.trace.folder)}`;
}

/** Whether the change touches a part of the file that may choose which tests run. */
function steersRunner({ path, old, now }: ChangedFile, { packs }: ProjectListing): boolean {
  const partOf = (text = '') => {
    if (nameOf(path) === 'package.json')
      return JSON.stringify(RUNNER_KEYS.map((key) => asObject(parseJsonObject(text))[key]));
    const code = codeLinesOf(text).join('\n');
    const isGeneral = /^(pyproject\.toml|setup\.cfg|cargo\.toml)$/i.test(nameOf(path));
    return isGeneral
      ? code
          .split(/^(?=\[)/m)
          .filter((section) => TEST_SETTING.test(section.split('\n')[0] ?? '') || /^\w*tests? *= *false/m.test(section))
          .join()
          .trim()
      : code;
  };
  return (
    (nameOf(path) === 'package.json' || findIn(packs, 'runner_config_file', path) !== undefined) &&
    partOf(old?.text) !== partOf(now?.text)
  );
}

function isSameRun(one: CommandCheck, other: CommandCheck): boolean {
  return invocationKey(one) === invocationKey(other);
}

/** It holds many tasks, of which a check runs few. */
function isScriptList(path: string): boolean {
  return /(package\.json|makefile|\.mk)$/i.test(path);
}

function placeOf(
  pair: CheckPair | undefined,
  causes: readonly ChangedFile[],
  specFile: string,
  lines: readonly string[],
) {
  const [cause] = causes;
  const isEdited = pair?.old?.type === 'command' && (pair.now?.type !== 'command' || !isSameRun(pair.now, pair.old));
  if (!cause || isEdited) return { file: specFile, line: pair?.line ?? 1 };
  const hunks = hunksOf(cause.old?.text ?? '', cause.now?.text ?? '');
  const isRun = (line: string) => lines.some((source) => line.includes(source)) || TEST_SETTING.test(line);
  const hunk = hunks.find(({ added }) => added.some(isRun)) ?? hunks[0];
  return { file: cause.path, line: hunk ? hunk.line + Math.max(0, hunk.added.findIndex(isRun)) : 1 };
}
