import type { Packs } from '../../packs/packs.ts';
import type { Command } from '../../shell/command.ts';
import { pathFrom } from '../../shell/folder.ts';
import { readCommandLine } from '../../shell/read.ts';
import { lazy } from '../../system/lazy.ts';
import type { ShellRun } from '../transcript/entry.ts';
import { type Execution, outcomeOf } from './outcome.ts';
import { plainOutput } from './output.ts';
import { purposeOf } from './purpose.ts';
import { runsMappedCheck, type Setting } from './setting.ts';
import { editsOf } from './shell-edits.ts';
import { isCheck, type Purpose, type Run, type Step } from './step.ts';
import { unseenRun } from './unseen.ts';

/** Blame is weighed between every two commands of a line, so a longer one counts as something we cannot tell. */
const MOST_COMMANDS = 200;

/** What a command line did, last first. */
export function stepsOfShell(shell: ShellRun, setting: Setting): Step[] {
  const { commands, limit } = readCommandLine(shell.command, shell.dialect);
  if (limit !== undefined || commands.length > MOST_COMMANDS) return [unseenRun()];

  const purposes = new Map(commands.map((command) => [command, lazy(() => purposeHere(command, setting))]));
  const output = lazy(() => plainOutput(shell.result().output));
  const execution = lazy<Execution>(() => ({
    commands,
    purposeOf: (command) => purposes.get(command)?.() ?? { kind: 'read-only' },
    result: shell.result(),
    output: output(),
    packs: setting.packs,
  }));

  const steps = [...purposes].flatMap(([command, purpose]): Step[] => {
    const folder = folderOf(command, shell.cwd || setting.cwd);
    const edits = command.remote ? [] : editsOf(command, folder);
    if (edits.length > 0 && tookEffect(shell)) {
      // A command that writes a file has not checked it, unless it is a check that writes a log or a fix.
      if (!isCheck(purpose().kind) && purpose().kind !== 'execution') return edits;
    }
    const run: Run = {
      kind: 'run',
      written: writtenForm(command, shell.command),
      text: textOf(command, shell.command),
      folder,
      purpose,
      outcome: lazy(() => outcomeOf(command, execution())),
      output,
      wasRefused: () => shell.result().ending === 'refused',
    };
    return edits.length > 0 && tookEffect(shell) ? [...edits, run] : [run];
  });
  return steps.reverse();
}

/** What the commands of a text that did not run would be for. */
export function purposesOfText(text: string, packs: Packs): Purpose[] {
  return readCommandLine(text).commands.map((command) => purposeOf(command, packs));
}

function purposeHere(command: Command, setting: Setting): Purpose {
  const purpose = purposeOf(command, setting.packs);
  const text = command.words.map(({ value }) => value).join(' ');
  return !isCheck(purpose.kind) && runsMappedCheck(text, setting) ? { kind: 'suite' } : purpose;
}

/** After a failure, there is no telling whether the line got as far as its edit. */
function tookEffect(shell: ShellRun): boolean {
  const { ending, exitCode } = shell.result();
  return ending !== 'refused' && !exitCode;
}

function folderOf({ folder }: Command, cwd: string): string | undefined {
  const start = pathFrom('.', cwd);
  if (folder === undefined) return undefined;
  // Some clients record the folder that the line ended in, and not the one that it started from.
  return start?.endsWith(`/${folder}`) ? start : pathFrom(start, folder);
}

function writtenForm(command: Command, line: string): string {
  const { start, words, end } = command.wrappers[0] ?? command;
  return line.slice(start, words.at(-1)?.end ?? end);
}

function textOf(command: Command, line: string): string {
  const { words } = command.wrappers[0] ?? command;
  const own = [...words, ...(command.wrappers.length > 0 ? command.words : [])].map(({ resolved }) => resolved);
  const fed = command.input ?? (command.joinedBy === '|' ? line.slice(0, command.start) : '');
  return `${own.join(' ')}\n${fed}`;
}
