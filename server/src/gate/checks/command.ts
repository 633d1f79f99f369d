import { existsSync } from 'node:fs';
import { maskArguments, maskOutput, maskText, secretValuesOfRun } from '../../guard/index.ts';
import { readRunLine } from '../../shell/index.ts';
import { findPosixShell, kindOfPath, type ProcessOptions, quote, runProcess } from '../../system/index.ts';
import type { Evaluation } from '../result.ts';
import type { CommandCheck } from '../spec/check.ts';
import { secretsInEnv, settingOf } from './environment.ts';
import { type CheckContext, decided, unverified } from './evaluation.ts';

export const TAIL_CODE_POINTS = 2000;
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
  { root, run = runProcess, secrets = [], ...options }: CommandContext,
): Promise<CommandEvaluation> {
  const line = readRunLine(check.run);
  if (line.kind === 'invalid') return unverified(`the command cannot be run: ${line.problem}`);
  if (!existsSync(root)) return unverified(`the root folder ${quote(root, Infinity)} does not exist`);
  const { folder, variables, unset } = settingOf(check, root, options.env);
  if (check.cwd !== undefined && kindOfPath(folder) !== 'folder') {
    return unverified(`there is no folder ${quote(check.cwd, Infinity)} to run the command in`);
  }
  if (unset !== undefined) {
    return unverified(`its "env" uses the variable ${unset}, which is not set; set it, or write \${${unset}:-default}`);
  }
  const env = { ...options.env, ...variables };

  const argv = line.kind === 'direct' ? line.words.map(({ value }) => value) : ['sh', '-c', check.run];
  const program = line.kind === 'direct' ? argv[0] : findPosixShell(options.env);
  if (program === undefined) {
    return unverified('the command uses shell syntax, and there is no sh; install Git for Windows, or use a script');
  }

  const timeoutMs = check.timeoutSeconds * 1000;
  const result = await run(argv.with(0, program), { cwd: folder, timeoutMs, ...options, env });
  if (result.kind === 'not-started') return unverified(`${quote(program)} could not be started: ${result.cause}`);
  const known = [...secrets, ...secretsInEnv([check], root, options.env)];
  const tailOf = (output: string) => lastOf(maskFor(check, { env: options.env, secrets: known }, output));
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
    argv: maskArguments(argv).map((word) => (known.length > 0 ? maskText(word, known) : word)),
    ...(check.cwd !== undefined && { cwd: check.cwd }),
    // Nothing tells for certain which values are secret, so none is recorded.
    ...(check.env && { env: check.env.map(([name]) => name) }),
    exit_code: result.status,
    expected_exit: check.expectExit,
    ...tails,
  });
}

/** A text by or about a command, without the secrets of its line, of the environment and of the spec. */
export function maskFor(
  check: CommandCheck,
  { env, secrets = [] }: Pick<CheckContext, 'env' | 'secrets'>,
  text: string,
): string {
  return maskOutput(text, env, [...secretValuesOfRun(check.run), ...secrets]);
}

/** Comes after masking, since the cut could take off the prefix by which a token is known. */
function lastOf(output: string): string {
  return Array.from(output.replace(/\r\n?/g, '\n')).slice(-TAIL_CODE_POINTS).join('');
}
