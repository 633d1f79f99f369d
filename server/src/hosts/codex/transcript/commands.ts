import { isShell, pathFrom } from '../../../shell/index.ts';
import { asString, shellWord } from '../../../system/index.ts';
import type { ToolCall } from './records.ts';

export interface ShellCommand {
  readonly command: string;
  readonly dialect: 'posix' | 'powershell';
  /** Empty for the folder of the turn. */
  readonly cwd: string;
  readonly namesFolder?: boolean;
}

const SHELL_TOOL = /^(?:exec_command|shell_command|shell|local_shell|container\.exec)$/;
/** PowerShell's syntax is near enough to that of cmd.exe. */
const WINDOWS_SHELL = /^(?:pwsh|powershell|cmd)$/;
const RUNS_SCRIPT = /^(?:-l?c|-command|\/c)$/i;
const WINDOWS_FOLDER = /^(?:[a-z]:|\\\\)/i;

export function isShellTool(name: string): boolean {
  return SHELL_TOOL.test(name);
}

/** What a call of a shell tool runs. `folder` is the session's. */
export function commandOfCall({ name, input, mayLackInput }: ToolCall, folder: string): ShellCommand | undefined {
  if (!isShellTool(name)) return undefined;
  const workdir = asString(input.workdir ?? input.working_directory);
  const cwd = (workdir && pathFrom(pathFrom('.', folder), workdir)) ?? '';
  const namesFolder = workdir ? cwd !== '' : !mayLackInput;
  const command = input.cmd ?? input.command;
  if (Array.isArray(command)) return { ...commandOfWords(command, cwd), namesFolder };
  if (typeof command !== 'string') return undefined;
  const shell = asString(input.shell);
  const isWindows = shell ? WINDOWS_SHELL.test(programOf(shell)) : WINDOWS_FOLDER.test(folder);
  return { command, dialect: isWindows ? 'powershell' : 'posix', cwd, namesFolder };
}

/** The script that a shell was given, or else the words as one line. */
export function commandOfWords(given: readonly unknown[], cwd: string): ShellCommand {
  const words = given.map((word) => asString(word) ?? '');
  const program = programOf(words[0] ?? '');
  const isWindows = WINDOWS_SHELL.test(program);
  const script = (isWindows || isShell(program)) && RUNS_SCRIPT.test(words.at(-2) ?? '') ? words.at(-1) : undefined;
  if (script === undefined) return { command: words.map(shellWord).join(' '), dialect: 'posix', cwd };
  return { command: script, dialect: isWindows ? 'powershell' : 'posix', cwd };
}

function programOf(path: string): string {
  return path.replace(/^.*[/\\]|\.exe$/gi, '').toLowerCase();
}
