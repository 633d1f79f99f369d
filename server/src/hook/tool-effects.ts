import { type FileAction, fileActionsOf, writeAction } from '../guard/index.ts';
import { type CommandLine, readCommandLine } from '../shell/index.ts';
import { LIMITS, runWithin } from '../system/index.ts';
import { objectToUnchecked, tooSlow } from './decision.ts';
import type { HookEvent, ShellCall } from './event.ts';
import type { HookContext, Objection, Trigger } from './rule.ts';

// A shorter command needs no watchdog, which costs a thread.
const QUICK_CHARACTERS = 20_000;

// Three rules ask about each tool call, and the line is read once.
const lines = new WeakMap<ShellCall, CommandLine>();
const deadlines = new WeakMap<HookEvent, number>();

export function commandLineOf(call: ShellCall): CommandLine {
  const line = lines.get(call) ?? readCommandLine(call.command, call.dialect);
  lines.set(call, line);
  return line;
}

export function needsTimeLimit({ command }: ShellCall): boolean {
  return command.length >= QUICK_CHARACTERS;
}

/** What `judge` says of a tool call. A command that cannot be read to the end, or in time, is treated as destructive. */
export function judgeToolCall(
  event: HookEvent,
  judge: () => Objection | undefined,
  timeLimitMs: number = LIMITS.hookJudgementMs,
): Objection | undefined {
  const { name, shell } = event;
  if (!shell || name !== 'PreToolUse') return judge();
  const work = () => ({ objection: judge(), limit: commandLineOf(shell).limit });
  const result = needsTimeLimit(shell) ? runByDeadline(event, timeLimitMs, work) : work();
  if (!result) return objectToUnchecked(tooSlow(timeLimitMs));
  return result.objection ?? (result.limit === undefined ? undefined : objectToUnchecked(result.limit));
}

/** The rules share one limit for a tool call, since a host that has waited too long lets it run. */
export function runByDeadline<Result>(event: HookEvent, timeLimitMs: number, work: () => Result): Result | undefined {
  const deadline = deadlines.get(event) ?? Date.now() + timeLimitMs;
  deadlines.set(event, deadline);
  const left = deadline - Date.now();
  return left > 0 ? runWithin(left, work) : undefined;
}

/** The files on this machine that a tool call changes. */
export function changedFiles({ shell, writtenPaths = [], cwd }: HookEvent, context: HookContext): FileAction[] {
  const start = { cwd, env: { ...context.host.variables(context.projectFolder), ...context.env } };
  return shell ? fileActionsOf(commandLineOf(shell), start) : writtenPaths.map((path) => writeAction(path, start));
}

/** The command that changes a file, or the path that a write tool was given. */
export function triggerOf({ named, command }: FileAction, { shell }: HookEvent): Trigger {
  if (!command || !shell) return { text: named };
  const { start, end } = command;
  return { text: shell.command.slice(start, end), start, end };
}
