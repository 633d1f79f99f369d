// The checks that run the code, as an experiment runs them: without their linters, and after what builds the code.
import { posix } from 'node:path';
import { type CheckAnalysis, type CommandCheck, subshellOf, withScript } from '../../gate/index.ts';
import { scriptOf } from '../../shell/index.ts';
import { asObject, parseJsonObject } from '../../system/index.ts';
import { isLinter, readProjectText, type Trace, type TraceStep } from '../../tools/index.ts';
import type { World } from '../change/worlds.ts';

/** A command check that passed in the real project. */
export interface PassedCommand {
  readonly analysis: CheckAnalysis;
  readonly output: string;
  readonly durationMs: number;
}

export interface Judge extends PassedCommand {
  readonly name: string;
  /** What an experiment runs. */
  readonly check: CommandCheck;
  /** Its scripts without their linters. */
  readonly scripts: World;
}

/** What a judge prints when the build in front of it fails. */
export const BUILD_FAILED = 'truthgate: the build failed';

const BUILD_FOLDERS = ['dist', 'build', 'lib', 'out'];
/** Below this, starting the runner takes most of the time. */
const SLOW_MS = 2000;

/** The quickest first. */
export function judgesAmong(passed: readonly PassedCommand[]): Judge[] {
  const judges = passed.flatMap((one, index) => {
    const { check, trace } = one.analysis;
    if (!runsCode(trace)) return [];
    const before = passed.slice(0, index).filter(({ analysis }) => analysis.trace.steps.some(builds));
    const builders = before.filter(({ analysis }) => !runsCode(analysis.trace) || usesBuild(one.analysis));
    const analyses = [...builders.map(({ analysis }) => analysis), one.analysis];
    const unlinted = (text: string) => withoutLinters(text, analyses);
    const lineOf = (each: CommandCheck) => subshellOf(each, unlinted(scriptOf(each.run)));
    const lines = builders.map(({ analysis }) => lineOf(analysis.check));
    if (lines.length === 0 && !trace.steps.some(builds) && usesBuild(one.analysis))
      lines.push(subshellOf(check, 'npm run build'));

    const built = lines.map((line) => `${line} || { echo '${BUILD_FAILED}'; exit 125; }\n`).join('');
    const timeoutSeconds = check.timeoutSeconds * (1 + lines.length);
    const scripts = analyses.flatMap(scriptsOf).flatMap(([path, text]) => {
      const edited = unlinted(text);
      return edited === text ? [] : [[path, edited] as const];
    });
    const durationMs = builders.reduce((sum, builder) => sum + builder.durationMs, one.durationMs);
    const changed = built
      ? withScript(check, built + lineOf(check), timeoutSeconds)
      : { ...check, run: unlinted(check.run) };
    return { ...one, name: check.name, check: changed, scripts: new Map(scripts), durationMs };
  });
  return judges.sort((a, b) => magnitudeOf(a) - magnitudeOf(b));
}

export function isSlow({ durationMs }: Judge): boolean {
  return durationMs > SLOW_MS;
}

/** Rounded, so that the order is the same from one run to the next. */
function magnitudeOf({ durationMs }: Judge): number {
  return Math.max(0, Math.round(Math.log10(durationMs / 1000)));
}

function runsCode({ steps, executed }: Trace): boolean {
  return steps.some(isRun) || [...executed.values()].includes('under-test');
}

function isRun(step: TraceStep): boolean {
  const { use, isShellScript, kind } = step;
  if (use === 'script') return !isShellScript && kind !== 'build' && !isBuildScript(step);
  return use === 'tests' || use === 'inline' || (use === 'tool' && !isLinter(step) && !builds(step));
}

function builds(step: TraceStep): boolean {
  const emits = step.tool === 'tsc' && !step.args.some(({ value }) => /^--noEmit$/i.test(value));
  return step.kind === 'build' || emits || isBuildScript(step);
}

function isBuildScript({ use, scripts }: TraceStep): boolean {
  return use === 'script' && scripts.some((path) => /(^|\/)(build|bundle|esbuild)[^/]*$/.test(path));
}

/** Whether it tests what the package's build script makes, which would go stale under a mutant. */
function usesBuild({ check, project, tests, trace }: CheckAnalysis): boolean {
  const here = (name: string) => posix.join(trace.folder, name);
  const manifest = parseJsonObject(readProjectText(project.root, here('package.json')) ?? '') ?? {};
  if (asObject(manifest.scripts).build === undefined) return false;
  const entries = JSON.stringify([manifest.main, manifest.exports, manifest.bin]);
  const importsPackage = tests.some(
    (text) =>
      /(require\(|from )['"](\.\.\/?)+['"]/.test(text) ||
      text.includes(`'${String(manifest.name)}'`) ||
      text.includes(`"${String(manifest.name)}"`),
  );
  const texts = [
    check.run,
    ...trace.lines.map(({ source }) => source),
    ...trace.programs.map(({ text }) => text),
    ...tests,
  ];
  const isBuilt = (folder: string) => (folder === 'dist' ? project.entries : project.ignored).has(here(folder));
  return BUILD_FOLDERS.filter(isBuilt).some((folder) => {
    const mention = new RegExp(`(^|[\\s'"/])${folder}[/'"]`);
    return texts.some((text) => mention.test(text)) || (importsPackage && mention.test(entries));
  });
}

function scriptsOf({ trace, project }: CheckAnalysis): (readonly [string, string])[] {
  const shellScripts = trace.steps.flatMap(({ isShellScript, scripts }) => (isShellScript ? scripts : []));
  return [...trace.executed.keys()]
    .filter((path) => shellScripts.includes(path) || /(package\.json|makefile|\.mk)$/i.test(path))
    .map((path) => [path, readProjectText(project.root, path) ?? ''] as const);
}

/** A linter would refuse most mutants before any test ran, so each is turned into an `echo`. */
function withoutLinters(text: string, analyses: readonly CheckAnalysis[]): string {
  const linters = analyses.flatMap(({ trace }) =>
    trace.steps
      .filter((step) => isLinter(step) && !builds(step))
      .flatMap(({ command }) => {
        const { start, end } = command.wrappers[0] ?? command;
        return trace.lines.find(({ commands }) => commands.includes(command))?.source.slice(start, end) ?? [];
      }),
  );
  const written = new Set(linters.flatMap((linter) => [linter, JSON.stringify(linter).slice(1, -1)]));
  return [...written].reduce(
    (edited, linter) =>
      edited.replaceAll(linter, (_, offset: number) => {
        const startsCommand = /(^|[\n;&|(]|": *")[\s@]*$/.test(edited.slice(Math.max(0, offset - 40), offset));
        const endsCommand = /^\s*($|[\n;&|)#]|"(?!:))/.test(
          edited.slice(offset + linter.length, offset + linter.length + 40),
        );
        return startsCommand && endsCommand ? `echo ${linter}` : linter;
      }),
    text,
  );
}
