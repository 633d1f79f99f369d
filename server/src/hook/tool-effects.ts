import { type FileAction, fileActionsOf, writeAction } from '../guard/file-actions.ts';
import type { CommandLine } from '../shell/command.ts';
import { readCommandLine } from '../shell/read.ts';
import type { HookEvent, ShellCall } from './event.ts';
import type { HookContext, Trigger } from './rule.ts';

// Three rules ask about each tool call, and the line is read once.
const lines = new WeakMap<ShellCall, CommandLine>();

export function commandLineOf(call: ShellCall): CommandLine {
  const line = lines.get(call) ?? readCommandLine(call.command, call.dialect);
  lines.set(call, line);
  return line;
}

/** The files on this machine that a tool call changes. Throws when its command cannot be read to the end. */
export function changedFiles({ shell, writtenPaths = [], cwd }: HookEvent, context: HookContext): FileAction[] {
  const start = { cwd, env: { CLAUDE_PROJECT_DIR: context.projectFolder, ...context.env } };
  if (!shell) return writtenPaths.map((path) => writeAction(path, start));
  const line = commandLineOf(shell);
  if (line.limit !== undefined) throw new Error(line.limit);
  return fileActionsOf(line, start);
}

/** The command that changes a file, or the path that a write tool was given. */
export function triggerOf({ named, command }: FileAction, { shell }: HookEvent): Trigger {
  if (!command || !shell) return { text: named };
  const { start, end } = command;
  return { text: shell.command.slice(start, end), start, end };
}
