import { paced } from '../../system/index.ts';
import { proveCommand } from '../checks/script.ts';
import type { CommandCheck } from '../spec/check.ts';
import { type ControlOptions, type PassedCheck, runExperiments } from './command/schedule.ts';
import { controlFileCheck } from './file.ts';

/** Finds out whether each check is able to fail: by proof where there is one, and otherwise by experiment. */
export async function runControls(passed: readonly PassedCheck[], options: ControlOptions): Promise<void> {
  const { root, signal } = options;
  const unproved: PassedCheck<CommandCheck>[] = [];
  for await (const entry of paced(passed, signal)) {
    const { check, onVerdict } = entry;
    if (check.type === 'file_exists' || check.type === 'file_contains') onVerdict(controlFileCheck(check, root));
    if (check.type !== 'command') continue;
    const loss = proveCommand(check, options);
    if (loss)
      onVerdict({ outcome: 'survived', strategy: 'shell_proof', detail: loss.reason, mutatedState: 'verified' });
    else unproved.push({ ...entry, check });
  }
  if (unproved.length > 0) await runExperiments(unproved, options);
}
