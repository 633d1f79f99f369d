import type { Packs } from '../../../packs/index.ts';
import type { Command } from '../../../shell/index.ts';
import { type Action, actionOf } from '../../../tools/index.ts';
import type { Delivery } from '../step.ts';
import type { Execution } from './execution.ts';
import { isSoleSuspect } from './exit-status.ts';

/** How a commit, a push, a merge, a new pull request or a deployment ended. Undefined for any other command. */
export function deliveryOf(command: Command, execution: () => Execution, packs: Packs): Delivery | undefined {
  const action = actionOf(command, packs);
  return action && { action, ...endingOf(action, execution()) };
}

function endingOf(action: Action, { command, status, result, sign }: Execution): Omit<Delivery, 'action'> {
  if (result.ending === 'refused') return { state: 'failed', cause: 'it was not allowed to run' };
  const [success, failure] = [sign(`${action}_done`), sign(`${action}_failed`)];
  // Git ends a push that worked with 0, whatever its hooks print. A merge that is only queued ends with 0 too.
  if (status?.code === 0 && action !== 'merge') return { state: 'done' };
  // A deployment prints the success of its first steps before it fails.
  const trustsOutput = !isSoleSuspect(command, status?.suspects) || action === 'pull_request' || action === 'merge';
  if (success && trustsOutput && success.start > (failure?.start ?? -1)) return { state: 'done' };
  if (failure) return { state: 'failed', cause: failure.line };
  if (status?.code === 0) return { state: 'done' };
  if (result.ending === 'running') return { state: 'unfinished' };
  // The last command of a chain that failed either failed itself or never started.
  if (status?.suspects.at(-1) === command) return { state: 'failed', cause: `exit code ${status.code}` };
  return { state: 'unknown' };
}
