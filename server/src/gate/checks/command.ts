import { existsSync } from 'node:fs';
import { maskArguments, maskOutput, secretValuesOfRun } from '../../guard/index.ts';
import { readRunLine } from '../../shell/index.ts';
import { type Environment, findPosixShell, type ProcessOptions, quote, runProcess } from '../../system/index.ts';
import type { Evaluation } from '../result.ts';
import type { CommandCheck } from '../spec/check.ts';
import { type CheckContext, decided, unverified } from './evaluation.ts';

const TAIL_CODE_POINTS = 2000;
const SHELL_START_FAILURES: Partial<Record<number, string>> = {
  126: 'sh could not execute a program (exit 126)',
  127: 'sh did not find a program (exit 127)',
};

interface CommandContext extends CheckContext, Partial<Pick<ProcessOptions, 'timeoutMs' | 'leaveNothing'>> {
  readonly run?: typeof runProcess;
}

export interface CommandEvaluation extends Evaluation {
  readonly timedOut?: boolean;
}

export async function evaluateCommand(
  check: CommandCheck,
  { root, run = runProcess, ...options }: CommandContext,
): Promise<CommandEvaluation> {
  const line = readRunLine(check.run);
  if (line.kind === 'invalid') return unverified(`the command cannot be run: ${line.problem}`);
  if (!existsSync(root)) return unverified(`the root folder ${quote(root, Infinity)} does not exist`);

  const argv = line.kind === 'direct' ? line.words.map(({ value }) => value) : ['sh', '-c', check.run];
  const program = line.kind === 'direct' ? argv[0] : findPosixShell(options.env);
  if (program === undefined) {
    return unverified('the command uses shell syntax, and there is no sh; install Git for Windows, or use a script');
  }

  const timeoutMs = check.timeoutSeconds * 1000;
  const result = await run(argv.with(0, program), { cwd: root, timeoutMs, ...options });
  if (result.kind === 'not-started') return unverified(`${quote(program)} could not be started: ${result.cause}`);
  const tailOf = (output: string) => lastOf(maskFor(check, options.env, output));
  const tails = { stdout_tail: tailOf(result.stdout), stderr_tail: tailOf(result.stderr) };
  if (result.kind === 'timed-out') {
    const detail = `the command was stopped at its timeout of ${check.timeoutSeconds} s`;
    return { ...unverified(detail, tails), timedOut: true };
  }
  const startFailure = line.kind === 'shell' ? SHELL_START_FAILURES[result.status] : undefined;
  if (startFailure) return unverified(startFailure, tails);

  const passed = result.status === check.expectExit;
  const ending = result.status < 0 ? `ended by signal ${-result.status}` : `exit ${result.status}`;
  return decided(passed, passed ? `${ending}, as expected` : `${ending}, but expected exit ${check.expectExit}`, {
    argv: maskArguments(argv),
    exit_code: result.status,
    expected_exit: check.expectExit,
    ...tails,
  });
}

/** A text by or about a command, without the secrets of its line and of its environment. */
export function maskFor(check: CommandCheck, env: Environment, text: string): string {
  return maskOutput(text, env, secretValuesOfRun(check.run));
}

/** Comes after masking, since the cut could take off the prefix by which a token is known. */
function lastOf(output: string): string {
  return Array.from(output.replace(/\r\n?/g, '\n')).slice(-TAIL_CODE_POINTS).join('');
}
