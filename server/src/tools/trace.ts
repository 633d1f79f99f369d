import { posix } from 'node:path';
import type { Packs } from '../packs/index.ts';
import { type Command, type CommandLine, readCommandLine, shellOptionsOf } from '../shell/index.ts';
import { lazy } from '../system/index.ts';
import { isUnderTest } from './files.ts';
import { makeTask } from './make.ts';
import { packageTask } from './package-scripts.ts';
import { isFile, nameOf, pathsFor, readProjectText } from './project-files.ts';
import { asInstalledTool, stepOf, type TraceStep } from './trace-step.ts';

/** All that a line leads to, through the project's package scripts, Make recipes and shell scripts. */
export interface Trace {
  /** Where the line starts, from the root. */
  readonly folder: string;
  /** The line itself, and each shell text that was followed. */
  readonly lines: CommandLine[];
  readonly steps: TraceStep[];
  /** Programs in other languages, inline or in a file, of which only the text is known. */
  readonly programs: TracedProgram[];
  /** The project's files that it executes: as the checker, or as the work being checked. */
  readonly executed: Map<string, 'harness' | 'under-test'>;
}

export interface TracedProgram {
  readonly text: string;
  readonly folders: readonly string[];
  /** Undefined for a program on the command line. */
  readonly path?: string;
}

export interface TracedProject {
  readonly root: string;
  readonly packs: Packs;
  /** The project's own files, without its dependencies. If not given, the disk is asked and no workspace is followed. */
  readonly files?: ReadonlySet<string>;
  /** Where there may be a package.json, to follow workspaces without `files`. */
  readonly manifests?: readonly string[];
}

export function traceLine(text: string, project: TracedProject, { folder = '.', isMeantToFail = false } = {}): Trace {
  const { root, packs, files } = project;
  const trace: Trace = { folder, lines: [], steps: [], programs: [], executed: new Map() };
  const followed = new Set<string>();
  const has = (path: string) => files?.has(path) ?? isFile(root, path);
  const manifests = lazy(
    () => project.manifests ?? [...(files ?? [])].filter((path) => nameOf(path) === 'package.json'),
  );
  addLine(text, [folder], isMeantToFail);
  return trace;

  function addLine(source: string, folders: readonly string[], isLineJudged = false): void {
    const key = `${folders[0] ?? ''} ${source}`;
    if (followed.has(key)) return;
    followed.add(key);
    const line = readCommandLine(source);
    trace.lines.push(line);
    for (const command of line.commands) {
      const places = folders.map((folder) => posix.join(folder, relativeFolder(command)));
      addStep(stepOf(command, places, packs), isLineJudged || isJudged(command));
    }
  }

  function addStep(step: TraceStep, judged: boolean): void {
    const { command, folders, use } = step;
    const [folder = '.'] = folders;
    const task =
      use === 'utility'
        ? undefined
        : (packageTask(command.words, folder, root, manifests()) ?? makeTask(command.words, folder, root));
    const script = step.scripts.flatMap((written) => pathsFor(written, folders)).find(has);
    if (task) {
      trace.steps.push({ ...step, use: 'task', paths: [] });
      for (const file of task.files) trace.executed.set(file, 'harness');
      for (const recipe of task.recipes) addLine(recipe.text, [recipe.folder]);
    } else if (script !== undefined) {
      addScript(script, step, judged);
    } else {
      trace.steps.push(asInstalledTool(step));
      if (step.inlineProgram) trace.programs.push({ text: step.inlineProgram, folders });
    }
  }

  function addScript(path: string, step: TraceStep, judged: boolean): void {
    const source = readProjectText(root, path);
    const isStartedByName = step.command.words[0]?.resolved.endsWith(nameOf(path));
    const isShellScript =
      source !== undefined && (step.isShellScript ?? Boolean(isStartedByName && shellOptionsOf(source)));
    trace.steps.push({ ...step, use: 'script', scripts: [path], isShellScript });
    if (trace.executed.has(path)) return;
    const isModule = has(posix.join(path, '../__init__.py'));
    trace.executed.set(path, isUnderTest(path, judged || isModule, packs) ? 'under-test' : 'harness');
    if (source === undefined) return;
    const folders = [...new Set([...step.folders, posix.dirname(path)])];
    if (isShellScript) addLine(source, folders);
    else trace.programs.push({ text: source, folders, path });
  }
}

function relativeFolder({ folder }: Command): string {
  return folder === undefined || /^([/~$]|\w:)/.test(folder) ? '.' : folder;
}

/** Whether something else judges what the command prints or returns. */
function isJudged({ within, redirects }: Command): boolean {
  return (
    within.some((construct) => ['piped', 'substitution', 'negation'].includes(construct)) ||
    redirects.some(({ access, target }) => access === 'overwrite' && !target.value.startsWith('/dev/'))
  );
}
