import { proveCannotFail } from '../../shell/status/prove.ts';
import type { Environment } from '../../system/folders.ts';
import { paced } from '../../system/pacing.ts';
import type { Control } from '../result.ts';
import type { Check } from '../spec/check.ts';
import { controlFileCheck } from './file.ts';

/** A check that passed, and whom to tell about its control. */
export interface Passed {
  readonly check: Check;
  readonly durationMs: number;
  readonly onStep: (step: string) => void;
  readonly onVerdict: (control: Control) => void;
}

export interface ControlOptions {
  readonly root: string;
  readonly env: Environment;
  readonly signal: AbortSignal | undefined;
  readonly cache: boolean;
  readonly budgetMs: number;
}

export async function runControls(passed: readonly Passed[], options: ControlOptions): Promise<void> {
  for await (const { check, onVerdict } of paced(passed, options.signal)) {
    if (check.type === 'file_exists' || check.type === 'file_contains') onVerdict(controlFileCheck(check, options.root));
    if (check.type !== 'command') continue;
    const loss = proveCannotFail(check.run, check.expectExit);
    onVerdict(
      loss
        ? { outcome: 'survived', strategy: 'shell_proof', detail: loss.reason }
        : { outcome: 'inconclusive', strategy: 'none', detail: 'there is no proof either way' },
    );
  }
}
