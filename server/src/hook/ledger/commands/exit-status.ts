import type { Command, Construct } from '../../../shell/index.ts';
import type { ShellResult } from '../../transcript/entry.ts';
import { echoedExitCode } from './echoed-status.ts';

/** What is known of the exit status of one command of a line. */
export interface ExitStatus {
  readonly code: number;
  /** Every command that the status may be that of. */
  readonly suspects: readonly Command[];
}

const HIDES_STATUS: readonly Construct[] = ['substitution', 'background', 'negation', 'condition', 'branch', 'loop'];
const CANNOT_FAIL = ['echo', 'printf', 'true', 'cd', 'export', 'set', 'head', 'tail', 'tee', 'cat'];

/** Undefined where the line hides it, as `| tail` and `|| true` do. */
export function exitStatusOf(command: Command, line: readonly Command[], result: ShellResult): ExitStatus | undefined {
  const isHidden = hidesStatus(command, line);
  const echoed = echoedExitCode(command, line, result.output, isHidden);
  if (echoed !== undefined) return { code: echoed, suspects: [...new Set([...chainUpTo(command, line), command])] };

  const code = result.exitCode;
  if (code === undefined || isHidden) return undefined;
  const stopsAtError = setsOption(line, /^-[a-z]*e|^errexit$/);
  const after = line.slice(line.indexOf(command) + 1).filter(isTopLevel);
  if (!after.every((later) => isChained(later) || (stopsAtError && later.joinedBy === ';'))) return undefined;
  if (code === 0) return command.joinedBy === '||' ? undefined : { code, suspects: [] };
  const last = line.findLast(isTopLevel) ?? command;
  return { code, suspects: stopsAtError ? line.filter((each) => canFail(each, line)) : chainUpTo(last, line) };
}

/** Whether a pipe or a redirect may have kept some of the command's output from the transcript. */
export function isOutputCut(command: Command): boolean {
  return command.within.includes('piped') || logsOf(command).length > 0;
}

/** The files that the command's output goes to. */
export function logsOf({ redirects, wrappers }: Command): string[] {
  return [...redirects, ...wrappers.flatMap((wrapper) => wrapper.redirects)]
    .filter(({ access, descriptor }) => (access === 'overwrite' || access === 'append') && descriptor !== 2)
    .map(({ target }) => target.value);
}

/** The commands of `a && b && c` that could have made it fail. */
function chainUpTo(last: Command, line: readonly Command[]): Command[] {
  const upTo = line.slice(0, line.indexOf(last) + 1);
  const start = upTo.findLastIndex((command) => isTopLevel(command) && !isChained(command));
  return upTo.slice(Math.max(0, start)).filter((command) => canFail(command, line));
}

function canFail(command: Command, line: readonly Command[]): boolean {
  return command.words.length > 0 && !CANNOT_FAIL.includes(command.program) && !hidesStatus(command, line);
}

function hidesStatus({ within }: Command, line: readonly Command[]): boolean {
  if (within.some((construct) => HIDES_STATUS.includes(construct))) return true;
  return within.includes('piped') && !setsOption(line, /^pipefail$/);
}

function setsOption(line: readonly Command[], option: RegExp): boolean {
  const last = line.findLast(
    ({ program, words }) => program === 'set' && words.some(({ value }) => option.test(value)),
  );
  return last !== undefined && !last.words[1]?.value.startsWith('+');
}

function isTopLevel({ within }: Command): boolean {
  return !within.includes('substitution');
}

function isChained({ joinedBy }: Command): boolean {
  return joinedBy === '&&' || joinedBy === '|';
}
