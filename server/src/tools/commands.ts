import type { PackEntry, Packs, RunnerSection } from '../packs/index.ts';
import {
  type Command,
  interpreterSyntaxOf,
  type Invocation,
  invocationOf,
  readCommandLine,
  USUAL_SYNTAX,
} from '../shell/index.ts';
import { isCode, SHELL_ECOSYSTEM } from './files.ts';
import { ecosystemOf, findIn } from './sections.ts';

export type CheckKind = 'test' | 'build' | 'typecheck' | 'lint';

export type CommandKind =
  | CheckKind
  /** Several kinds of check in one. */
  | 'suite'
  /** `truthgate verify` or `prove`. */
  | 'gate'
  /** A program, which may be the changed thing. */
  | 'execution'
  /** Code given on the command line, or a parser. */
  | 'probe'
  /** Checks whose commands are not known, such as those that the user ran. */
  | 'unseen'
  /** A look at checks that ran on what was pushed. */
  | 'ci'
  /** A look at what a background process printed. A watcher checks each edit by itself. */
  | 'log'
  | 'commit'
  | 'install'
  | 'format'
  | 'read-only';

export interface Purpose {
  readonly kind: CommandKind;
  /** Undefined when it could be any. */
  readonly ecosystem?: string;
  /** The entry that knows its program. */
  readonly entry?: PackEntry;
  /** Only the name of a script or of its subcommand says so, and it may be a one-off. */
  readonly isGuess?: boolean;
  /** What it gives an interpreter to run. */
  readonly invocation?: Invocation;
}

type Kinds = readonly (readonly [RunnerSection, CommandKind])[];

// In each list, the first section that matches decides.
const EVERYDAY_COMMANDS: Kinds = [
  ['commit_command', 'commit'],
  ['ci_command', 'ci'],
  ['log_command', 'log'],
  ['idle_command', 'read-only'],
];
const TOOLS: Kinds = [
  ['gate_command', 'gate'],
  ['prove_command', 'gate'],
  ['test_command', 'test'],
  ['typecheck_command', 'typecheck'],
  ['lint_command', 'lint'],
  ['format_command', 'format'],
  ['suite_command', 'suite'],
  ['build_command', 'build'],
  ['install_command', 'install'],
  ['parser_command', 'probe'],
];
const TASKS: Kinds = [
  ['idle_task', 'read-only'],
  ['lint_task', 'lint'],
  ['typecheck_task', 'typecheck'],
  ['test_task', 'test'],
  ['format_task', 'format'],
  ['build_task', 'build'],
  ['suite_task', 'suite'],
];
const CHECK_KINDS: readonly CommandKind[] = ['test', 'build', 'typecheck', 'lint', 'suite', 'gate'];

const LONGEST_COMMAND = 600;
const MOST_WRAPPERS = 4;
const PROJECT_PATH = /^(?!\/(?:usr|s?bin|opt|nix)\/|.*(?:node_modules|venv|\.local|go)\/\.?bin\/).*\//;
const OPTION_WITH_VALUE =
  /^(?:-[CFfwx]|-pl|--(?:filter|workspace|prefix|cwd|dir|directory|project|config))$|^workspace$/;
const TELLING_PART = /^(?:run[-_]|[a-z]+[-_](?=tests$))?([a-z\d]+)/i;
const REACHES_OUT = /subprocess|child_process|localhost|127\.0\.0\.1|playwright|puppeteer|ctypes/;

/** What a command is for. One that no pack knows may well run the changed code, so it counts as an execution. */
export function purposeOf(written: Command, packs: Packs): Purpose {
  const command = unwrapped(written, packs);
  const [first] = command.words;
  if (!first) return { kind: 'read-only' };
  const text = commandText(command);
  // A project's own `bin/test` or `tree.py` is not the everyday command of that name.
  const isOwn = PROJECT_PATH.test(first.value) || isScriptName(first.value, packs);
  const everyday = isOwn ? undefined : purposeIn(EVERYDAY_COMMANDS, text, packs);
  if (everyday) return isPartOfScript(command) ? { kind: 'execution' } : everyday;
  return purposeIn(TOOLS, text, packs) ?? purposeOfTasks(text, packs) ?? purposeOfProgram(command, text, packs);
}

export function kindOfTask(name: string, packs: Packs): CommandKind | undefined {
  return purposeIn(TASKS, name, packs)?.kind;
}

/** Whether a command of this kind exists in order to pass or fail. */
export function isCheck(kind: CommandKind | undefined): boolean {
  return kind !== undefined && CHECK_KINDS.includes(kind);
}

export function isProve({ entry }: Purpose): boolean {
  return entry?.section === 'prove_command';
}

/** The script that a command gives to an interpreter or to `run`, or else its own program, with forward slashes. */
export function scriptPathOf(command: Command, { invocation }: Purpose): string {
  const [program, verb, operand] = command.words;
  const script =
    invocation?.kind === 'file'
      ? invocation.file
      : verb?.value === 'run' && operand?.value.includes('/')
        ? operand
        : program;
  return script?.resolved.replaceAll('\\', '/').replace(/^\.\//, '') ?? '';
}

/** The kind of a command that runs things of these kinds. */
export function combinedKind(kinds: readonly CommandKind[]): CommandKind {
  const checks = [...new Set(kinds)].filter((kind) => !['execution', 'format', 'read-only'].includes(kind));
  if (checks.length > 1) return 'suite';
  return checks[0] ?? kinds.find((kind) => kind !== 'read-only') ?? kinds[0] ?? 'execution';
}

/** What follows the wrappers that only packs know. The shell's reader has already taken off the others. */
export function unwrapped(command: Command, packs: Packs, depth = 0): Command {
  const text = commandText(command);
  const wrapper = depth < MOST_WRAPPERS ? findIn(packs, 'command_wrapper', text) : undefined;
  if (!wrapper || text[wrapper.end] !== ' ') return command;
  const rest = command.words.slice(wrapper.text.split(' ').length);
  const inner = readCommandLine(rest.map((word) => word.text).join(' '), command.dialect).commands.at(-1);
  return inner ? unwrapped({ ...inner, input: command.input }, packs, depth + 1) : command;
}

/** As pack entries see it: the program without its folder, and one space between words. */
export function commandText({ program, words }: Pick<Command, 'program' | 'words'>): string {
  const args = words.slice(1).map(({ resolved }) => resolved.replace(/\s+/g, '_'));
  return [program, ...args].join(' ').slice(0, LONGEST_COMMAND);
}

/** The text of the tool that a command starts: `vitest run`, also for `rtk vitest run` and `pnpm vitest run`. */
export function toolText(command: Command, packs: Packs): string {
  const text = commandText(unwrapped(command, packs));
  const runner = purposeIn(TOOLS, text, packs) ? undefined : findIn(packs, 'task_runner', text);
  const rest = runner && text.slice(runner.end).trim();
  return rest && purposeIn(TOOLS, rest, packs) ? rest : text;
}

/** A line that writes a script and runs it is read as that script's commands. */
function isPartOfScript({ wrappers }: Command): boolean {
  return wrappers.some(({ words }) => words.slice(0, 2).some(({ value }) => /^\S+\.(?:ba)?sh$/.test(value)));
}

function purposeIn(kinds: Kinds, text: string, packs: Packs): Purpose | undefined {
  for (const [section, kind] of kinds) {
    const hit = findIn(packs, section, text);
    if (hit) return { kind, ecosystem: ecosystemOf(packs, hit), entry: hit.entry };
  }
  return undefined;
}

function purposeOfTasks(text: string, packs: Packs): Purpose | undefined {
  const runner = findIn(packs, 'task_runner', text);
  if (!runner) return undefined;
  const words = text.slice(runner.end).split(' -- ')[0]?.trim().split(' ') ?? [];
  const isTask = (word: string, index: number) =>
    /^(?!(?:run|exec|workspace)$|-)./.test(word) && !OPTION_WITH_VALUE.test(words[index - 1] ?? '');
  // `bun -e CODE` and `bun run cli.ts check` name no task.
  if (/^-[ep]$/.test(words[0] ?? '') && findIn(packs, 'interpreter', text)) return undefined;
  const firstTask = words.findIndex(isTask);
  if (isScriptName(words[firstTask] ?? '', packs)) return undefined;
  // `pnpm vitest` runs a tool where `pnpm test` runs a task. Later paths are a task's arguments.
  const tool = purposeIn(TOOLS, words.slice(firstTask).join(' '), packs);
  if (tool) return tool;
  const tasks = words.filter(isTask).filter((word, index) => index === 0 || !/[/.=]/.test(word));
  const kinds = tasks.map((task) => purposeIn(TASKS, withoutFolder(task), packs)?.kind ?? 'execution');
  return { kind: combinedKind(kinds), ecosystem: ecosystemOf(packs, runner), entry: runner.entry };
}

function purposeOfProgram(command: Command, text: string, packs: Packs): Purpose {
  const interpreter = findIn(packs, 'interpreter', text);
  if (!interpreter) return { kind: guessedKind(withoutFolder(text), packs), isGuess: true };
  const words = command.words.slice(interpreter.text.trim().split(' ').length - 1);
  const invocation = invocationOf(words, command.input, interpreterSyntaxOf(command.program) ?? USUAL_SYNTAX);
  const language = ecosystemOf(packs, interpreter);
  // A shell script runs whatever language the project is in.
  const known = {
    ecosystem: language === SHELL_ECOSYSTEM ? undefined : language,
    entry: interpreter.entry,
    invocation,
  };
  if (invocation?.kind !== 'file') {
    const code = command.input ?? command.words.map(({ value }) => value).join(' ');
    return { ...known, kind: REACHES_OUT.test(code) ? 'execution' : 'probe' };
  }
  const { file, args } = invocation;
  const script = commandText({ program: withoutFolder(file.resolved), words: [file, ...args] });
  const tool = purposeIn(TOOLS, script, packs) ?? purposeOfTasks(script, packs);
  return tool ? { ...tool, invocation } : { ...known, kind: guessedKind(script, packs), isGuess: true };
}

/** `run-tests`, `ci.sh` and `dev test` are checks. `app-test` is more likely a build of the product. */
function guessedKind(script: string, packs: Packs): CommandKind {
  const [name = '', subcommand] = script.split(' ');
  const telling = isScriptName(name, packs) ? name : (TELLING_PART.exec(name)?.[1] ?? '');
  const kind = purposeIn(TASKS, telling, packs)?.kind ?? 'execution';
  if (subcommand === 'test' && kind !== 'lint') return 'test';
  if (kind === 'format' && script.includes(' --check')) return 'lint';
  return kind === 'read-only' || kind === 'format' ? 'execution' : kind;
}

function isScriptName(word: string, packs: Packs): boolean {
  return /\.[a-z]\w*$/i.test(word) && isCode(word, packs);
}

function withoutFolder(command: string): string {
  return command.replace(/^[^ ]*[/\\]/, '');
}
