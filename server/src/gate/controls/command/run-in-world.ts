import { stripVTControlCharacters } from 'node:util';
import { type CommandEvaluation, evaluateCommand } from '../../checks/command.ts';
import type { CommandCheck } from '../../spec/check.ts';
import { withAncestors } from '../../trace/file-kinds.ts';
import type { Stage } from '../../worlds/stage.ts';
import type { Changes } from '../../worlds/world.ts';
import type { Subject } from './subject.ts';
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
  readonly patienceMs: number;
  /** Runs in the place of the subject's check. */
  readonly check?: CommandCheck;
}

/** Builds a world, and runs a subject's command in it. */
export async function runInWorld(subject: Subject, changes: Changes, options: RunOptions): Promise<WorldRun> {
  const { stage, signal, patienceMs, check = subject.check } = options;
  const { roles, survey } = subject;
  const writes = check !== subject.check || !isKnownToOnlyRead(subject);
  const readsDependency = [...roles.named]
    .flatMap(withAncestors)
    .some((path) => survey.entries.get(path) === 'dependency');
  await stage.become(changes, { writes, dependencies: writes || readsDependency }, signal);

  let [head, tail] = ['', ''];
  const start = performance.now();
  const evaluation = await evaluateCommand(check, {
    root: stage.root,
    env: stage.env,
    run: (argv, processOptions) => stage.run(argv, processOptions),
    signal,
    timeoutMs: Math.min(check.timeoutSeconds * 1000, patienceMs),
    leaveNothing: true,
    onOutput: (text) => {
      if (head.length < KEPT_CHARACTERS) head += text;
      else tail = (tail + text).slice(-KEPT_CHARACTERS);
    },
  });
  return { ...evaluation, durationMs: performance.now() - start, output: stripVTControlCharacters(head + tail) };
}
