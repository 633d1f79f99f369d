import type { Command, Construct } from '../../../shell/index.ts';
import type { ShellResult } from '../../transcript/entry.ts';

/** What is known of the exit status of one command of a line. */
export interface ExitStatus {
  readonly code: number;
  /** Every command that the status may be that of. */
  readonly suspects: readonly Command[];
}

const HIDES_STATUS: readonly Construct[] = ['substitution', 'background', 'negation', 'condition', 'branch', 'loop'];
const RARELY_FAIL = ['echo', 'printf', 'true', 'cd', 'export', 'set', 'head', 'tail', 'tee', 'cat'];

const OWN_STATUS = /\$\?/;
const FIRST_STAGE_STATUS = /\$\{PIPESTATUS\[0\]\}|\$\{?pipestatus\[1\]\}?/;
const SAYS_FAILED = /fail|error/i;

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

/** The commands in front of it in an `&&` chain. It starts only if they all succeed. */
export function prerequisitesOf(command: Command, line: readonly Command[]): Command[] {
  const upTo = line.slice(0, line.indexOf(command) + 1).filter(isTopLevel);
  const pipelineStart = upTo.findLastIndex(({ joinedBy }) => joinedBy !== '|');
  const chainStart = upTo.findLastIndex((each) => !isChained(each));
  return upTo.slice(Math.max(0, chainStart), pipelineStart).filter((each) => !hidesStatus(each, line));
}

/** Whether the line's failure can be that of no other command. */
export function isSoleSuspect(command: Command, suspects: ExitStatus['suspects'] = []): boolean {
  return suspects.length === 1 && suspects[0] === command;
}

/** Whether the line failed at a point before it: its pipeline, and all that follows, would have ended with 0. */
export function wouldEndWell(command: Command, line: readonly Command[]): boolean {
  const rest = line.slice(line.indexOf(command)).filter(isTopLevel);
  return rest.every((each) => (each === command || isChained(each)) && !canFail(each, line));
}

/** Whether it can fail and print nothing, as `grep -q` does. */
export function mayFailSilently(command: Command): boolean {
  return !RARELY_FAIL.includes(command.program) || command.redirects.some(({ descriptor }) => descriptor === 2);
}

/** The commands of `a && b && c` that could have made it fail. */
function chainUpTo(last: Command, line: readonly Command[]): Command[] {
  const upTo = line.slice(0, line.indexOf(last) + 1);
  const start = upTo.findLastIndex((command) => isTopLevel(command) && !isChained(command));
  return upTo.slice(Math.max(0, start)).filter((command) => canFail(command, line));
}

function canFail(command: Command, line: readonly Command[]): boolean {
  return command.words.length > 0 && !RARELY_FAIL.includes(command.program) && !hidesStatus(command, line);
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
  return !within.includes('substitution') && !within.includes('function');
}

function isChained({ joinedBy }: Command): boolean {
  return joinedBy === '&&' || joinedBy === '|';
}

/**
 * The exit status that a line prints for one of its commands: `a; echo "exit $?"`, or `a && echo ok || echo FAILED`.
 * `isHidden` says that `$?` is not the command's own, as in a pipeline.
 */
function echoedExitCode(
  command: Command,
  line: readonly Command[],
  output: string,
  isHidden: boolean,
): number | undefined {
  const [next, second] = line.slice(line.indexOf(command) + 1).filter(({ joinedBy }) => joinedBy !== '|');
  const said = echoedText(next);
  if (!next || said === undefined || command.within.includes('loop')) return undefined;
  // Where a line says the same thing twice, there is no telling which is whose.
  if (line.filter((each) => echoedText(each) === said).length > 1) return undefined;
  const lines = output.split('\n').map((text) => text.trim());

  const variable = FIRST_STAGE_STATUS.exec(said) ?? (isHidden ? null : OWN_STATUS.exec(said));
  if (variable) return command.joinedBy === '|' ? undefined : numberAfter(said.slice(0, variable.index), lines);
  if (isHidden) return undefined;
  if (next.joinedBy === '&&' && lines.includes(said)) return 0;
  const complaint = echoedText([next, second].find((each) => each?.joinedBy === '||'));
  const isOwn = next.joinedBy !== ';' && complaint !== undefined && SAYS_FAILED.test(complaint);
  return isOwn && lines.includes(complaint) ? 1 : undefined;
}

export function echoedText(command: Command | undefined): string | undefined {
  if (command?.program !== 'echo') return undefined;
  const words = command.words.slice(1).map(({ value }) => value);
  return words.join(' ').trim() || undefined;
}

function numberAfter(label: string, lines: readonly string[]): number | undefined {
  const number = label === '' ? /^\d{1,3}$/ : /^\d{1,3}\b/;
  const found = lines.findLast((text) => text.startsWith(label) && number.test(text.slice(label.length)));
  return found === undefined ? undefined : Number.parseInt(found.slice(label.length));
}
