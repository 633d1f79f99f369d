import { stripVTControlCharacters } from 'node:util';
import { withAncestors } from '../../../tools/index.ts';
import { type CommandEvaluation, evaluateCommand } from '../../checks/command.ts';
import type { CommandCheck } from '../../spec/check.ts';
import type { Changes, Stage } from '../../worlds/world.ts';
import type { CheckAnalysis } from './analysis.ts';
import { isKnownToOnlyRead } from './unconfined.ts';

/** Both ends of an output can name the file at fault. */
const KEPT_CHARACTERS = 32_000;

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
}

/** Builds a world, and runs a check's command in it. */
export async function runInWorld(analysis: CheckAnalysis, changes: Changes, options: RunOptions): Promise<WorldRun> {
  const { stage, signal, timeLimitMs, check = analysis.check } = options;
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
    run: (argv, processOptions) => stage.run(argv, processOptions),
    signal,
    timeoutMs: Math.min(check.timeoutSeconds * 1000, timeLimitMs),
    leaveNothing: true,
    onOutput: (text) => {
      if (head.length < KEPT_CHARACTERS) head += text;
      else tail = (tail + text).slice(-KEPT_CHARACTERS);
    },
  });
  return { ...evaluation, durationMs: performance.now() - start, output: stripVTControlCharacters(head + tail) };
}
