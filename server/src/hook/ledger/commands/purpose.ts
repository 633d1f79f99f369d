import type { Packs, RunnerSection } from '../../../packs/index.ts';
import { type Command, readCommandLine } from '../../../shell/index.ts';
import type { Purpose, RunKind } from '../step.ts';
import { ecosystemOf, findIn } from '../vocabulary.ts';

type Kinds = readonly (readonly [RunnerSection, RunKind])[];

// In each list, the first section that matches decides.
const EVERYDAY_COMMANDS: Kinds = [
  ['commit_command', 'commit'],
  ['ci_command', 'ci'],
  ['log_command', 'log'],
  ['idle_command', 'read-only'],
];
const TOOLS: Kinds = [
  ['gate_command', 'gate'],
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

const LONGEST_COMMAND = 600;
const MOST_WRAPPERS = 4;
const SCRIPT_FILE = /\.(?:(?:ba|z)?sh|py|[cm]?[jt]sx?|rb|php|pl|ps1|bat|cmd|exs)$/;
const PROJECT_PATH = /^(?!\/(?:usr|s?bin|opt|nix)\/|.*(?:node_modules|venv|\.local|go)\/\.?bin\/).*\//;
const OPTION_WITH_VALUE =
  /^(?:-[CFfwx]|-pl|--(?:filter|workspace|prefix|cwd|dir|directory|project|config))$|^workspace$/;
const INLINE_CODE = /^(?:-[a-z]?[cerp]|--eval|--print|eval|-)$/;
const TELLING_PART = /^(?:run[-_]|[a-z]+[-_](?=tests$))?([a-z\d]+)/i;
const REACHES_OUT = /subprocess|child_process|localhost|127\.0\.0\.1|playwright|puppeteer|ctypes/;

/** What a command is for. One that no pack knows may well run the changed code, so it counts as an execution. */
export function purposeOf(command: Command, packs: Packs, depth = 0): Purpose {
  const [first, ...args] = command.words;
  if (!first || command.within.includes('function')) return { kind: 'read-only' };
  const words = [command.program, ...args.map(({ resolved }) => resolved.replace(/\s+/g, '_'))];
  const text = words.join(' ').slice(0, LONGEST_COMMAND);

  const inner = depth < MOST_WRAPPERS ? wrappedCommand(command, text, packs) : undefined;
  if (inner) return purposeOf(inner, packs, depth + 1);
  // A project's own `bin/test` or `tree.py` is not the everyday command of that name.
  const isOwn = PROJECT_PATH.test(first.value) || SCRIPT_FILE.test(first.value);
  const everyday = isOwn ? undefined : purposeIn(EVERYDAY_COMMANDS, text, packs);
  if (everyday) return isPartOfScript(command) ? { kind: 'execution' } : everyday;
  return purposeIn(TOOLS, text, packs) ?? purposeOfTasks(text, packs) ?? purposeOfScript(text, command, packs);
}

/** What follows a wrapper that only the packs know. */
function wrappedCommand(command: Command, text: string, packs: Packs): Command | undefined {
  const wrapper = findIn(packs, 'command_wrapper', text);
  if (!wrapper || text[wrapper.end] !== ' ') return undefined;
  const rest = command.words.slice(wrapper.text.split(' ').length);
  const inner = readCommandLine(rest.map((word) => word.text).join(' '), command.dialect).commands.at(-1);
  return inner && { ...inner, input: command.input };
}

/** A line that writes a script and runs it is read as that script's commands. */
function isPartOfScript({ wrappers }: Command): boolean {
  return wrappers.some(({ words }) => words.slice(0, 2).some(({ value }) => /^\S+\.(?:ba)?sh$/.test(value)));
}

function purposeIn(kinds: Kinds, text: string, packs: Packs): Purpose | undefined {
  for (const [section, kind] of kinds) {
    const hit = findIn(packs, section, text);
    if (hit) return { kind, ecosystem: ecosystemOf(packs, hit) };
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
  if (SCRIPT_FILE.test(words[firstTask] ?? '')) return undefined;

  // `pnpm vitest` runs a tool where `pnpm test` runs a task. Later paths are a task's arguments.
  const tool = purposeIn(TOOLS, words.slice(firstTask).join(' '), packs);
  if (tool) return tool;
  const tasks = words.filter(isTask).filter((word, index) => index === 0 || !/[/.=]/.test(word));
  const kinds = new Set(tasks.map((task) => purposeIn(TASKS, withoutFolder(task), packs)?.kind ?? 'execution'));
  return { kind: combined([...kinds]), ecosystem: ecosystemOf(packs, runner) };
}

function combined(kinds: readonly RunKind[]): RunKind {
  const checks = kinds.filter((kind) => !['execution', 'format', 'read-only'].includes(kind));
  if (checks.length > 1) return 'suite';
  return checks[0] ?? (kinds[0] === 'read-only' ? kinds.at(-1) : kinds[0]) ?? 'execution';
}

function purposeOfScript(text: string, command: Command, packs: Packs): Purpose {
  const interpreter = findIn(packs, 'interpreter', text);
  const language = interpreter && ecosystemOf(packs, interpreter);
  // A shell script is glue, and runs whatever language the project is in.
  const ecosystem = language === 'shell' ? undefined : language;
  const words = text.slice(interpreter?.end).trim().split(' ');
  const scriptAt = words.findIndex((word) => /^(?!run$)[^-]/.test(word));

  const options = scriptAt < 0 ? words : words.slice(0, scriptAt + 1);
  if (interpreter && (scriptAt < 0 || options.some((option) => INLINE_CODE.test(option)))) {
    const code = command.input ?? command.words.map(({ value }) => value).join(' ');
    return { kind: REACHES_OUT.test(code) ? 'execution' : 'probe', ecosystem };
  }

  const script = withoutFolder(words.slice(scriptAt).join(' '));
  const tool = interpreter && (purposeIn(TOOLS, script, packs) ?? purposeOfTasks(script, packs));
  return tool ?? { kind: guessedKind(script, packs), ecosystem, isGuess: true };
}

/** `run-tests`, `ci.sh` and `dev test` are checks. `app-test` is more likely a build of the product. */
function guessedKind(script: string, packs: Packs): RunKind {
  const [name = '', subcommand] = script.split(' ');
  if (subcommand === 'test') return 'test';
  const telling = SCRIPT_FILE.test(name) ? name : (TELLING_PART.exec(name)?.[1] ?? '');
  const kind = purposeIn(TASKS, telling, packs)?.kind ?? 'execution';
  return kind === 'read-only' || kind === 'format' ? 'execution' : kind;
}

function withoutFolder(command: string): string {
  return command.replace(/^[^ ]*[/\\]/, '');
}
