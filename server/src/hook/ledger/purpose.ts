import type { Packs } from '../../packs/packs.ts';
import type { RunnerSection } from '../../packs/sections/runners.ts';
import type { Command } from '../../shell/command.ts';
import type { Purpose, RunKind } from './step.ts';
import { ecosystemOf, findIn } from './vocabulary.ts';

type Kinds = readonly (readonly [RunnerSection, RunKind])[];

// In each list, the first section that matches decides.
const EVERYDAY_COMMANDS: Kinds = [
  ['commit_command', 'commit'],
  ['ci_command', 'unseen'],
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
  ['lint_task', 'lint'],
  ['typecheck_task', 'typecheck'],
  ['test_task', 'test'],
  ['format_task', 'format'],
  ['build_task', 'build'],
  ['suite_task', 'suite'],
  ['idle_task', 'read-only'],
];

const LONGEST_COMMAND = 600;
const MOST_WRAPPERS = 4;
const PROJECT_SCRIPT = /^(?!\/(?:usr|bin|opt)\/).*\/|\.(?:sh|py|[cm]?[jt]s|rb)$/;
const OPTION_WITH_VALUE =
  /^(?:-[CFfwx]|-pl|--(?:filter|workspace|prefix|cwd|dir|directory|project|config))$|^workspace$/;
const INLINE_CODE = /^(?:-[a-z]*[cerp]|--eval|--print|eval|-)$/;
const REACHES_OUT = /subprocess|child_process|localhost|127\.0\.0\.1|playwright|puppeteer|ctypes/;

/** What a command is for. One that no pack knows may well run the changed code, so it counts as an execution. */
export function purposeOf(command: Command, packs: Packs): Purpose {
  const [first, ...args] = command.words;
  if (!first || command.within.includes('function')) return { kind: 'read-only' };
  const words = [command.program, ...args.map(({ resolved }) => resolved.replace(/\s+/g, '_'))];
  const text = unwrapped(words.join(' ').slice(0, LONGEST_COMMAND), packs);

  // A project's own `bin/test` or `tree.py` is not the everyday command of that name.
  const everyday = PROJECT_SCRIPT.test(first.value) ? undefined : purposeIn(EVERYDAY_COMMANDS, text, packs);
  const purpose = everyday ?? purposeIn(TOOLS, text, packs) ?? purposeOfTasks(text, packs);
  return purpose ?? purposeOfScript(text, command, packs);
}

function unwrapped(command: string, packs: Packs): string {
  let text = command;
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const wrapper = findIn(packs, 'command_wrapper', text);
    if (!wrapper || text[wrapper.end] !== ' ') break;
    text = withoutFolder(text.slice(wrapper.end + 1));
  }
  return text;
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
  const words = text.slice(runner.end).split(' -- ')[0]?.split(' ') ?? [];
  const isTask = (word: string, index: number) =>
    /^(?!run$|exec$|-)./.test(word) && !OPTION_WITH_VALUE.test(words[index - 1] ?? '') && word !== 'workspace';

  // `pnpm vitest` runs a tool where `pnpm test` runs a task. Later paths are a task's arguments.
  const tool = purposeIn(TOOLS, words.slice(words.findIndex(isTask)).join(' '), packs);
  if (tool) return tool;
  const tasks = words.filter(isTask).filter((word, index) => index === 0 || !/[/.=]/.test(word));
  const kinds = new Set(tasks.map((task) => purposeIn(TASKS, withoutFolder(task), packs)?.kind ?? 'execution'));
  return { kind: combined(kinds), ecosystem: ecosystemOf(packs, runner) };
}

function combined(kinds: ReadonlySet<RunKind>): RunKind {
  const checks = [...kinds].filter((kind) => !['execution', 'format', 'read-only'].includes(kind));
  if (checks.length > 1) return 'suite';
  return checks[0] ?? [...kinds][0] ?? 'execution';
}

function purposeOfScript(text: string, command: Command, packs: Packs): Purpose {
  const interpreter = findIn(packs, 'interpreter', text);
  const language = interpreter && ecosystemOf(packs, interpreter);
  // A shell script is glue, and runs whatever language the project is in.
  const ecosystem = language === 'shell' ? undefined : language;
  const words = text.slice(interpreter?.end).trim().split(' ');
  const scriptAt = words.findIndex((word) => /^[^-]/.test(word));

  const options = scriptAt < 0 ? words : words.slice(0, scriptAt);
  if (interpreter && (scriptAt < 0 || options.some((option) => INLINE_CODE.test(option)))) {
    const code = command.input ?? command.words.map(({ value }) => value).join(' ');
    return { kind: REACHES_OUT.test(code) ? 'execution' : 'probe', ecosystem };
  }

  const script = withoutFolder(words.slice(scriptAt).join(' '));
  const tool = interpreter && (purposeIn(TOOLS, script, packs) ?? purposeOfTasks(script, packs));
  const kind = purposeIn(TASKS, script.split(' ')[0] ?? '', packs)?.kind ?? 'execution';
  return tool ?? { kind: kind === 'read-only' || kind === 'format' ? 'execution' : kind, ecosystem };
}

function withoutFolder(command: string): string {
  return command.replace(/^[^ ]*\//, '');
}
