// Which of a project's tasks become checks.
import { commandText, isCheck, kindOfTask, purposeOf } from '../commands.ts';
import type { TraceStep } from '../trace-step.ts';
import type { Trace, TracedProject } from '../trace.ts';
import { flawOf, traceTask } from './flaws.ts';
import type { Launch, Task } from './task.ts';

export interface SuggestedCheck extends Launch {
  readonly name: string;
}

/** Each purpose with the usual names of its tasks, best first. One task of a runner is taken for each. */
const PURPOSES = [
  ['tests pass', ['test', 'test:ci', 'test:run', 'test:unit', 'tests', 'unit', 'pytest']],
  ['lint finds nothing', ['lint', 'lint:check', 'lint:ci', 'style', 'flake8', 'ruff', 'clippy']],
  ['types check', ['typecheck', 'type:check', 'check:types', 'tsc', 'typing', 'types', 'type', 'mypy', 'pyright']],
  ['the check script passes', ['check']],
  ['formatting is clean', ['format:check', 'fmt:check', 'check:format', 'prettier:check']],
  ['the build succeeds', ['build']],
] as const;

const NOT_CHOSEN = 'only one task of each kind is taken; add those that you need';

/** Takes tasks one runner after another, and keeps the reason for each that looks like a check and is not taken. */
export class Selection {
  readonly checks: SuggestedCheck[] = [];
  readonly leftOut: { readonly run: string; readonly reason: string }[] = [];
  /** For each thing that is checked so far, the command that does it. */
  private readonly covered = new Map<string, string>();

  private readonly commands = new Set<string>();

  constructor(private readonly project: TracedProject) {}

  /** `coverage` is what the runner's task for the tests checks, even if its commands cannot be read. */
  addRunner(tasks: readonly Task[], { builds = false, coverage = [] as string[] } = {}): void {
    const earlier = new Map(this.covered);
    const rest = new Set(tasks);
    for (const [title, names] of PURPOSES.filter(([, [name]]) => builds || name !== 'build')) {
      const named = names.flatMap((name) =>
        tasks.filter((task) => (task.purpose ?? task.name.replace(/[-_]/g, ':')) === name),
      );
      for (const task of named) {
        rest.delete(task);
        if (this.add(task, title, earlier, names[0] === 'test' ? coverage : [])) break;
      }
    }
    for (const task of rest) {
      if (task.isDefault) this.addDefault(task);
      else if (this.looksLikeCheck(task)) this.mention(task);
    }
  }

  /** False if the task has a flaw, so that the next best can be tried. */
  add(
    task: Task,
    title: string,
    covered: ReadonlyMap<string, string> = this.covered,
    coverage: string[] = [],
  ): boolean {
    const { run, env, setup } = task;
    const trace = traceTask(task, this.project);
    const flaw = flawOf(task, trace, this.project);
    const work = [...this.workOf(trace), ...coverage];
    const rival = work.every((part) => covered.has(part)) ? covered.get(work[0] ?? '') : undefined;
    const reason = flaw ?? (rival && `${rival} does that already`);
    if (reason !== undefined) {
      this.leaveOut(task, reason);
      return flaw === undefined;
    }
    const name = this.checks.some((check) => check.name === title) ? `${run} passes` : title;
    this.checks.push({ name, run, env, setup });
    for (const step of trace.steps) this.commands.add(commandKey(step));
    for (const part of work) if (!this.covered.has(part)) this.covered.set(part, run);
    return true;
  }

  private addDefault(task: Task): void {
    const { steps } = traceTask(task, this.project);
    const checks = steps.some(({ kind, isGuess }) => isCheck(kind) && kind !== 'build' && !isGuess);
    if (checks) this.add(task, `${task.name} passes`);
    else this.leaveOut(task, 'it runs no known test, linter or type checker');
  }

  private leaveOut({ run }: Task, reason: string): void {
    this.leftOut.push({ run, reason });
  }

  /** A task that a check already runs is not left out. */
  private mention(task: Task): void {
    const trace = traceTask(task, this.project);
    if (!this.isPartOfChecks(task, trace)) this.leaveOut(task, flawOf(task, trace, this.project) ?? NOT_CHOSEN);
  }

  private isPartOfChecks(task: Task, { steps }: Trace): boolean {
    // A variant of a tox environment or a nox session runs the same commands in another setting.
    return (
      !task.purpose && !task.isInexact && steps.length > 0 && steps.every((step) => this.commands.has(commandKey(step)))
    );
  }

  /** What a task checks: the tests of an ecosystem in a folder, whichever runner starts them, or what one tool does. */
  private workOf({ steps }: Trace): string[] {
    return steps.flatMap(({ command, kind, isGuess, use, tool, folders: [folder] }) => {
      if (!isCheck(kind) || isGuess || use === 'task') return [];
      const { ecosystem } = purposeOf(command, this.project.packs);
      const runsTests = kind === 'test' || (kind === 'suite' && ecosystem === 'python');
      return runsTests ? `test ${ecosystem ?? tool} ${folder ?? ''}` : `${kind} ${tool} ${folder ?? ''}`;
    });
  }

  private looksLikeCheck({ name, purpose }: Task): boolean {
    const kind = purpose ?? kindOfTask(name, this.project.packs);
    return kind !== 'build' && isCheck(kind) && !/fix|watch|update|debug/.test(name);
  }
}

function commandKey({ command, folders }: TraceStep): string {
  return `${folders[0] ?? ''} ${commandText(command)}`;
}
