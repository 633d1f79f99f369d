import { lazy } from '../../system/index.ts';
import type { Run } from './step.ts';

/**
 * Stands for a prompt, a subagent or a tool other than the shell. Where it `mayHaveChecked` the code, that can be any
 * file, and we cannot read the outcome.
 */
export function unseenRun(mayHaveChecked = () => true, output = () => ''): Run {
  return {
    kind: 'run',
    written: '',
    text: '',
    folder: undefined,
    purpose: lazy(() => ({ kind: mayHaveChecked() ? 'unseen' : 'read-only' })),
    outcome: () => ({ state: 'unknown' }),
    output,
    wasRefused: () => false,
  };
}
