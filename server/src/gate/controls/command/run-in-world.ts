import { stripVTControlCharacters } from 'node:util';
import { asString, type Environment, quote } from '../../../system/index.ts';
import { withAncestors } from '../../../tools/index.ts';
import { type CommandEvaluation, evaluateCommand } from '../../checks/command.ts';
import type { CommandCheck } from '../../spec/check.ts';
import type { Changes, Stage } from '../../worlds/world.ts';
import type { CheckAnalysis } from './analysis.ts';
import { isKnownToOnlyRead } from './unconfined.ts';

/** Both ends of an output can name the file at fault. */
const KEPT_CHARACTERS = 32_000;

/** Errors that a sandbox or an overlay causes. A world can provoke one, as by making a tool rebuild or download. */
const CAUSED_BY_SANDBOX =
  /\b(EOVERFLOW|EXDEV|EBUSY|EROFS|ENOSPC|ENETUNREACH|EAI_AGAIN)\b|value too large for defined|cross-device link|resource busy|read-only file system|no space left on|network is unreachable|temporary failure in name res/i;

export interface WorldRun extends CommandEvaluation {
  readonly durationMs: number;
  /** Not masked. */
  readonly output: string;
}

export interface RunOptions {
  readonly stage: Stage;
  readonly signal: AbortSignal;
  readonly timeLimitMs: number;
  /** Runs in the place of the analysed check. */
  readonly check?: CommandCheck;
  /** What to add to the check's environment. */
  readonly variables?: (env: Environment) => Environment;
  readonly secrets?: readonly string[];
  /** Of each end of the output. */
  readonly keptCharacters?: number;
}

/** Builds a world, and runs a check's command in it. */
export async function runInWorld(analysis: CheckAnalysis, changes: Changes, options: RunOptions): Promise<WorldRun> {
  const { stage, signal, timeLimitMs, check = analysis.check, variables, keptCharacters = KEPT_CHARACTERS } = options;
  const { roles, project } = analysis;
  const writes = check !== analysis.check || !isKnownToOnlyRead(analysis);
  const readsDependency = [...roles.named]
    .flatMap(withAncestors)
    .some((path) => project.entries.get(path) === 'dependency');
  await stage.become(changes, { writes, dependencies: writes || readsDependency }, signal);

  let [head, tail] = ['', ''];
  const start = performance.now();
  const evaluation = await evaluateCommand(check, {
    root: stage.root,
    env: stage.env,
    secrets: options.secrets,
    run: (argv, { env, ...rest }) => stage.run(argv, { ...rest, env: { ...env, ...variables?.(env) } }),
    signal,
    timeoutMs: Math.min(check.timeoutSeconds * 1000, timeLimitMs),
    leaveNothing: true,
    onOutput: (text) => {
      if (head.length < keptCharacters) head += text;
      else tail = (tail + text).slice(-keptCharacters);
    },
  });
  return { ...evaluation, durationMs: performance.now() - start, output: stripVTControlCharacters(head + tail) };
}

/** An error in a failed run that the sandbox may have caused, and that the intact project does not give. */
export function findSandboxError(output: string, intactOutput: string): string | undefined {
  const error = CAUSED_BY_SANDBOX.exec(output)?.[0];
  return error === undefined || intactOutput.includes(error) ? undefined : error;
}

/** Why a run did not pass, with its most telling line. */
export function causeOf({ detail, evidence }: WorldRun): string {
  const lines = (asString(evidence.stderr_tail)?.trim() || asString(evidence.stdout_tail)?.trim() || '').split('\n');
  const line = lines.findLast((one) => /error|refused|denied|unreachable/i.test(one)) ?? lines.at(-1);
  return line ? `${detail}: ${quote(line.trim(), 160)}` : detail;
}
