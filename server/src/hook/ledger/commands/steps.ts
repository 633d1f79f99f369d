import { isAbsolute } from 'node:path';
import type { Packs } from '../../../packs/index.ts';
import { type Command, type CommandLine, pathFrom, readCommandLine, type Word } from '../../../shell/index.ts';
import { lazy } from '../../../system/index.ts';
import {
  filterOf,
  isCheck,
  isProve,
  logsOf,
  type Purpose,
  purposeOf,
  type ScriptSummary,
  summarizeScript,
} from '../../../tools/index.ts';
import type { ShellRun } from '../../transcript/entry.ts';
import { type ProjectContext, runsMappedCheck } from '../project.ts';
import { isSpecCheck } from '../spec-commands.ts';
import { type DiscardStep, type EditStep, type LedgerStep, type Run, unseenRun } from '../step.ts';
import { deliveryOf } from './delivery.ts';
import { editsOf } from './edits.ts';
import { type Execution, readOutput } from './execution.ts';
import { exitStatusOf, prerequisitesOf } from './exit-status.ts';
import { exitFailureOf, outcomeOf } from './outcome.ts';

/** Blame is weighed between every two commands of a line, so a longer one counts as something we cannot tell. */
const MOST_COMMANDS = 200;
const EDIT_ERROR = /^\s*(?:File "<(?:stdin|string)>"|g?sed: |error: patch failed)|no such file or directory/im;

interface Part {
  readonly command: Command;
  readonly folder: Run['folder'];
  readonly purpose: () => Purpose;
  readonly script: () => ScriptSummary | undefined;
  readonly edits: readonly (EditStep | DiscardStep)[];
}

/** What a command line did, last first. */
export function stepsOfShell(shell: ShellRun, project: ProjectContext): LedgerStep[] {
  const line = readCommandLine(shell.command, shell.dialect);
  const { commands, limit } = line;
  if (limit !== undefined || commands.length > MOST_COMMANDS) return [unseenRun()];

  const start = startFolderOf(commands, shell.cwd || project.cwd);
  const parts = commands.map((command): Part => {
    const folder = command.folder === undefined ? undefined : pathFrom(start, command.folder);
    const script = () => scriptOf(command, folder, project);
    const purpose = lazy(() => purposeHere(command, folder, script, project));
    return { command, folder, purpose, script, edits: editsOf(command, commands, start, shell.time) };
  });
  const steps = parts.flatMap((part): LedgerStep[] => {
    const { command, folder, purpose, edits } = part;
    const execution = lazy(() => executionOf(part, parts, line, shell, project.packs));
    const run: Run = {
      kind: 'run',
      time: shell.time,
      written: writtenForm(command, shell.command),
      text: textOf(command, shell.command),
      folder,
      purpose,
      outcome: lazy(() => outcomeOf(execution())),
      output: () => execution().output,
      wasRefused: () => shell.result().ending === 'refused',
      command,
      exitFailure: () => exitFailureOf(execution()),
      delivery: lazy(() => deliveryOf(command, execution, project.packs)),
    };
    // The run goes first, as a command that writes a file has not checked it.
    return edits.length > 0 && tookEffect(shell, part !== parts.at(-1)) ? [run, ...edits] : [run];
  });
  return steps.reverse();
}

function executionOf(
  part: Part,
  parts: readonly Part[],
  commandLine: CommandLine,
  shell: ShellRun,
  packs: Packs,
): Execution {
  const { command } = part;
  const result = shell.result();
  const line = commandLine.commands;
  const logged = logsOf(command).flatMap((log) => (log === '/dev/null' ? [] : shell.laterReadsOf(log)));

  const others = parts.filter(
    (each) => each !== part && each.edits.length === 0 && each.purpose().kind !== 'read-only',
  );
  return {
    command,
    line,
    purpose: part.purpose(),
    status: exitStatusOf(command, line, result),
    filter: filterOf(command, commandLine),
    prerequisites: prerequisitesOf(command, line),
    script: part.script,
    others: new Map(others.map((each) => [each.command, each.purpose()])),
    changesCode: parts.some(({ edits }) => edits.length > 0) || /\bgit (?:stash|checkout|switch)\b/.test(shell.command),
    result,
    ...readOutput([result.output, ...logged].join('\n'), packs),
    packs,
  };
}

/** A turn runs the same few scripts again and again. */
function scriptOf(command: Command, root: string | undefined, { packs, scripts }: ProjectContext) {
  if (root === undefined || !isAbsolute(root) || command.remote) return undefined;
  const key = `${root}\n${wordsOf(command)}`;
  if (!scripts.has(key)) scripts.set(key, summarizeScript(command, { root, packs }));
  return scripts.get(key);
}

function purposeHere(
  command: Command,
  folder: Run['folder'],
  script: Part['script'],
  project: ProjectContext,
): Purpose {
  if (command.within.includes('function')) return { kind: 'read-only' };
  const named = purposeOf(command, project.packs);
  // A script that is named `prove` would pass for Perl's test runner.
  const [only, ...more] = (named.kind === 'execution' || isCheck(named.kind) ? script()?.checks : undefined) ?? [];
  const inner = only && more.length === 0 ? purposeOf(only, project.packs) : undefined;
  if (inner && isProve(inner)) return inner;
  const followed = named.kind === 'execution' ? script()?.kind : undefined;
  const purpose = followed ? { kind: followed } : named;
  const isMapped = !isCheck(purpose.kind) && runsMappedCheck(wordsOf(command), project);
  const isUnknown = purpose.kind === 'execution' || purpose.kind === 'probe';
  return isMapped || (isUnknown && isSpecCheck(command, folder, project)) ? { kind: 'suite' } : purpose;
}

/** When a line fails, it is the checks after its edits that do, unless the editing itself complains. */
function tookEffect(shell: ShellRun, isFollowed: boolean): boolean {
  const { ending, exitCode, output } = shell.result();
  if (ending === 'refused') return false;
  return !exitCode || (isFollowed && !EDIT_ERROR.test(output));
}

/** Some clients record the folder that a line ended in, and not the one that it started from. */
function startFolderOf(commands: readonly Command[], cwd: string): string {
  const recorded = pathFrom('.', cwd) ?? cwd;
  const suffix = `/${commands.at(-1)?.folder ?? '.'}`;
  return recorded.endsWith(suffix) ? recorded.slice(0, -suffix.length) : recorded;
}

function writtenForm(command: Command, line: string): string {
  const { start, words, end } = command.wrappers[0] ?? command;
  const written = line.slice(start, words.at(-1)?.end ?? end);
  if (!written.includes('\n')) return written;
  // A commit message or a program that fills many lines is known by its first.
  const shown = ({ text, resolved }: Word) =>
    text.includes('\n') ? `"${resolved.trim().split('\n')[0] ?? ''}…"` : text;
  return words.map(shown).join(' ');
}

function textOf(command: Command, line: string): string {
  const fed = command.input ?? (command.joinedBy === '|' ? line.slice(0, command.start) : '');
  return `${wordsOf(command)}\n${fed}`;
}

function wordsOf({ wrappers, words }: Command): string {
  return [...(wrappers[0]?.words ?? []), ...words].map(({ resolved }) => resolved).join(' ');
}
