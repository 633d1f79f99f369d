import { posix } from 'node:path';
import { type Command, type CommandLine, readCommandLine, scriptOf } from '../../shell/index.ts';
import type { CommandCheck } from '../spec/check.ts';
import { isUnderTest, nameOf } from './file-kinds.ts';
import { shellOptionsOf } from './interpreters.ts';
import { makeTask } from './make-targets.ts';
import { packageTask } from './package-scripts.ts';
import { projectPath, readProjectText } from './project-files.ts';
import { purposeOf, type Step } from './step.ts';
import { runsTests } from './tools.ts';

/** All that a command leads to, through the project's package scripts, Make recipes and shell scripts. */
export interface Trace {
  /** The command itself, and each shell text that was followed. */
  readonly lines: CommandLine[];
  readonly steps: Step[];
  /** Programs in other languages, inline or in a file, of which only the text is known. */
  readonly programs: Program[];
  /** The project's files that it executes: as the checker, or as the work being checked. */
  readonly executed: Map<string, 'harness' | 'under-test'>;
}

export interface Program {
  readonly text: string;
  readonly folders: readonly string[];
  /** Undefined for a program on the command line. */
  readonly path?: string;
}

export interface TracedProject {
  readonly root: string;
  /** The project's own files, which leaves out those of its dependencies. */
  readonly files: ReadonlySet<string>;
}

export function traceCommand(check: CommandCheck, project: TracedProject): Trace {
  const tracer = new Tracer(project);
  tracer.addLine(scriptOf(check.run), ['.'], check.expectExit !== 0);
  return tracer.trace;
}

/** The paths from the root that a word can stand for. A variable in front, as in `$DIR/x`, is taken for a folder. */
export function pathsFor(written: string, folders: readonly string[]): string[] {
  const rest = written.replace(/^(?!\$\{?(HOME|TMPDIR)\b)\$(\w+|\{[^}]*\}|\(\))\//, '');
  return [...new Set(folders.flatMap((folder) => projectPath(folder, rest) ?? []))];
}

class Tracer {
  readonly trace: Trace = { lines: [], steps: [], programs: [], executed: new Map() };
  private readonly followed = new Set<string>();

  constructor(private readonly project: TracedProject) {}

  addLine(text: string, folders: readonly string[], isMeantToFail = false): void {
    const key = `${folders[0] ?? ''} ${text}`;
    if (this.followed.has(key)) return;
    this.followed.add(key);
    const line = readCommandLine(text);
    this.trace.lines.push(line);
    for (const command of line.commands) {
      const places = folders.map((folder) => posix.join(folder, relativeFolder(command)));
      this.addCommand(command, places, isMeantToFail || isJudged(command));
    }
  }

  private addCommand(command: Command, folders: readonly string[], judged: boolean): void {
    const { root, files } = this.project;
    const [folder = '.'] = folders;
    const step = { ...purposeOf(command), command, folders };
    const manifests = step.use === 'utility' ? [] : [...files].filter((path) => nameOf(path) === 'package.json');
    const task = packageTask(command.words, folder, root, manifests) ?? makeTask(command.words, folder, root);
    const script = step.scripts.flatMap((written) => pathsFor(written, folders)).find((path) => files.has(path));

    if (task) {
      this.trace.steps.push({ ...step, use: 'task', paths: [] });
      for (const file of task.files) this.trace.executed.set(file, 'harness');
      for (const recipe of task.recipes) this.addLine(recipe.text, [recipe.folder]);
    } else if (script !== undefined) {
      this.addScript(script, step, judged);
    } else {
      // What a variable names, or a dependency holds, is a program like any other.
      this.trace.steps.push({ ...step, ...(step.use === 'script' && asTool(step)), scripts: [] });
      if (step.inlineProgram) this.trace.programs.push({ text: step.inlineProgram, folders });
    }
  }

  private addScript(path: string, step: Step, judged: boolean): void {
    const { steps, executed, programs } = this.trace;
    const { root, files } = this.project;
    const text = readProjectText(root, path);
    const isStartedByName = step.command.words[0]?.resolved.endsWith(nameOf(path));
    const isShellScript =
      text !== undefined && (step.isShellScript ?? Boolean(isStartedByName && shellOptionsOf(text)));
    steps.push({ ...step, use: 'script', scripts: [path], isShellScript });
    if (executed.has(path)) return;

    const isModule = files.has(posix.join(path, '../__init__.py'));
    executed.set(path, isUnderTest(path, judged || isModule) ? 'under-test' : 'harness');
    if (text === undefined) return;
    const folders = [...new Set([...step.folders, posix.dirname(path)])];
    if (isShellScript) this.addLine(text, folders);
    else programs.push({ text, folders, path });
  }
}

/** `node node_modules/mocha/bin/mocha.js` runs mocha. */
function asTool({ scripts: [script = ''], args }: Step): Pick<Step, 'use' | 'tool'> {
  const tool = posix.parse(script).name;
  return { tool, use: runsTests(tool, args) ? 'tests' : 'tool' };
}

function relativeFolder({ folder }: Command): string {
  return folder === undefined || /^([/~$]|\w:)/.test(folder) ? '.' : folder;
}

/** Whether something else passes judgement on what the command prints or returns. */
function isJudged({ within, redirects }: Command): boolean {
  return (
    within.some((construct) => ['piped', 'substitution', 'negation'].includes(construct)) ||
    redirects.some(({ access, target }) => access === 'overwrite' && !target.value.startsWith('/dev/'))
  );
}
