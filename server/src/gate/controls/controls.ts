import { proveCannotFail } from '../../shell/index.ts';
import { type Environment, paced } from '../../system/index.ts';
import type { Control } from '../result.ts';
import type { Check, CommandCheck } from '../spec/check.ts';
import { followScripts } from '../trace/follow.ts';
import { runExperiments } from './command/experiments.ts';
import { controlFileCheck } from './file.ts';

/** A check that passed, and whom to tell about its control. */
export interface Passed<Type extends Check = Check> {
  readonly check: Type;
  readonly durationMs: number;
  /** All that it printed, unless that was too much to keep. */
  readonly output: string | undefined;
  readonly onStep: (step: string) => void;
  readonly onVerdict: (control: Control) => void;
}

export interface ControlOptions {
  readonly root: string;
  /** Relative to the root, when the spec is a file in it. */
  readonly specPath: string | undefined;
  readonly env: Environment;
  readonly signal: AbortSignal | undefined;
  readonly cache: boolean;
  readonly budgetMs: number;
  readonly unconfined: boolean;
}

/** Finds out whether each check is able to fail: by proof where there is one, and otherwise by experiment. */
export async function runControls(passed: readonly Passed[], options: ControlOptions): Promise<void> {
  const { root, signal } = options;
  const unproved: Passed<CommandCheck>[] = [];
  for await (const entry of paced(passed, signal)) {
    const { check, onVerdict } = entry;
    if (check.type === 'file_exists' || check.type === 'file_contains') onVerdict(controlFileCheck(check, root));
    if (check.type !== 'command') continue;
    const loss = proveCannotFail(check.run, check.expectExit, followScripts(root));
    if (loss)
      onVerdict({ outcome: 'survived', strategy: 'shell_proof', detail: loss.reason, mutatedState: 'verified' });
    else unproved.push({ ...entry, check });
  }
  if (unproved.length > 0) await runExperiments(unproved, options);
}
