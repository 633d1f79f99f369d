import { posix } from 'node:path';
import type { Packs, RunnerSection } from '../packs/index.ts';
import {
  type Command,
  invocationOf,
  isShell,
  readArguments,
  readGlobalOptions,
  type Word,
  wordAfter,
} from '../shell/index.ts';
import { type CommandKind, purposeOf, unwrapped } from './commands.ts';
import { findIn } from './sections.ts';
import { isUtility, type Operands, operandsOf } from './utilities.ts';

/**
 * How a command deals with the project's files.
 * - `utility`: a standard program that does only what its arguments say.
 * - `inspector`: git, a parser or a syntax check. It reads the project and runs none of it.
 * - `inline`: an interpreter with its program on the command line.
 * - `script`: a file of the project is executed.
 * - `task`: a package script or a Make target.
 * - `tests`: a test runner.
 * - `tool`: anything else.
 */
type Use = 'utility' | 'inspector' | 'inline' | 'script' | 'task' | 'tests' | 'tool';

/** One command that a line leads to. */
export interface TraceStep extends Operands {
  readonly command: Command;
  /** Where its relative paths may start, from the root. There are several when a variable hides the real one. */
  readonly folders: readonly string[];
  readonly kind: CommandKind;
  /** Only its name suggests that kind. */
  readonly isGuess: boolean;
  readonly use: Use;
  /** The program, or the module that `python -m` runs. */
  readonly tool: string;
  readonly args: readonly Word[];
  /** Files that tell a tool how to check. */
  readonly configs: readonly Word[];
  readonly inlineProgram?: string;
  /** The file that it executes, if the project has one of these. */
  readonly scripts: readonly string[];
  readonly isShellScript?: boolean;
}

const CONFIG_OPTION =
  /^(-[cp]|--(config([-_]?\w+)?|project|rcfile|require|import|manifest-path|ignore-path|settings))$/;

/** A step, going by the command's words alone. */
export function stepOf(command: Command, folders: readonly string[], packs: Packs): TraceStep {
  const { program, words, input } = command;
  const [first, ...given] = words;
  const purpose = purposeOf(command, packs);
  const scripts = first?.resolved.includes('/') ? [first.resolved] : [];
  const base = {
    command,
    folders,
    kind: purpose.kind,
    isGuess: purpose.isGuess === true,
    tool: program,
    args: given,
    configs: [],
    scripts,
  };
  const withArguments = (args: readonly Word[]) => ({ ...base, args, ...partArguments(args), patterns: [], names: [] });
  // No pack has a say in these, nor in which script a shell runs: such a step may run without a sandbox.
  if (program === 'source' || program === '.') {
    const sourced = given.slice(0, 1).map(({ resolved }) => resolved);
    return { ...withArguments([]), use: 'script', scripts: sourced, isShellScript: true };
  }
  if (!first || isUtility(program)) return { ...base, ...operandsOf(program, given), use: 'utility' };
  if (program === 'git') return { ...base, ...operandsOf(program, given), use: 'inspector' };
  const own = invocationOf(words, input);
  if (own?.kind === 'syntax-check') return { ...withArguments(own.args), scripts: [], use: 'inspector' };

  // In `bun test` a pack knows the word that looks like a file.
  const isSubcommand = own?.kind === 'file' && purpose.entry !== undefined;
  const invocation =
    isShell(program) || own?.kind === 'module' ? own : (purpose.invocation ?? (isSubcommand ? undefined : own));
  if (invocation?.kind === 'inline') {
    return {
      ...withArguments(invocation.args),
      configs: [],
      scripts: [],
      use: 'inline',
      inlineProgram: invocation.text,
    };
  }
  if (invocation?.kind === 'file') {
    const script = {
      configs: [],
      scripts: [invocation.file.resolved],
      isShellScript: isShell(program) && program !== 'fish',
    };
    return { ...withArguments(invocation.args), ...script, use: 'script' };
  }
  const inner = unwrapped(command, packs);
  const path = invocation?.kind === 'module' ? invocation.name.replaceAll('.', '/') : undefined;
  const step = {
    ...withArguments(invocation?.args ?? inner.words.slice(1)),
    tool: inner.program,
    scripts: path === undefined ? scripts : [`${path}.py`, `${path}/__main__.py`],
  };
  return {
    ...step,
    use: isListed('inspect_command', step.tool, step.args, packs) ? 'inspector' : useOfTool(purpose.kind),
  };
}

/** A script that is not the project's own is a program like any other: `node node_modules/mocha/bin/mocha.js`. */
export function asInstalledTool(step: TraceStep): TraceStep {
  const tool = step.use === 'script' && { tool: posix.parse(step.scripts[0] ?? '').name, use: useOfTool(step.kind) };
  return { ...step, ...tool, scripts: [], isShellScript: false };
}

/** False for a step that only prints, prepares, or leads to other steps. */
export function checksSomething({ use, tool, paths, isShellScript }: TraceStep): boolean {
  if (use === 'utility') return paths.length > 0 && !/^(cd|pushd|mkdir|rm)$/.test(tool);
  return use !== 'task' && !isShellScript;
}

/** A linter, a formatter or a type checker: it reads code, tests too, and runs none. */
export function isLinter({ use, kind }: TraceStep): boolean {
  return use === 'tool' && (kind === 'lint' || kind === 'format' || kind === 'typecheck');
}

/** Whether it looks for something bad, and so is content with a project that is broken or empty. */
export function isScanner({ use, tool, args }: TraceStep, packs: Packs): boolean {
  return use === 'tool' && isListed('scan_command', tool, args, packs);
}

export function usesNetwork({ tool, args, command }: TraceStep, packs: Packs): boolean {
  const { operands } = readArguments(readGlobalOptions(tool, args)?.operands ?? args);
  return command.remote || isListed('network_command', tool, operands, packs);
}

function isListed(section: RunnerSection, tool: string, args: readonly Word[], packs: Packs): boolean {
  return findIn(packs, section, [tool, ...args.map(({ value }) => value.replace(/\s+/g, '_'))].join(' ')) !== undefined;
}

function useOfTool(kind: CommandKind): Use {
  return kind === 'test' ? 'tests' : 'tool';
}

/** The words that may be paths, parted into the tool's own configuration and what it works on. */
function partArguments(args: readonly Word[]): { configs: Word[]; paths: Word[] } {
  const configs: Word[] = [];
  const paths: Word[] = [];
  args.forEach((word, index) => {
    const [, joined] = /^(--[\w-]+)=/.exec(word.value) ?? [];
    if (!joined && word.value.startsWith('-')) return;
    const list = CONFIG_OPTION.test(joined ?? args[index - 1]?.value ?? '') ? configs : paths;
    list.push(joined ? wordAfter(word, joined.length + 1) : word);
  });
  return { configs, paths };
}
