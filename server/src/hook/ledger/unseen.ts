import type { Run } from './step.ts';

/** Stands for something that may have checked any file, with an outcome that we cannot read. */
export function unseenRun(): Run {
  return {
    kind: 'run',
    written: '',
    text: '',
    folder: undefined,
    purpose: () => ({ kind: 'unseen' }),
    outcome: () => ({ state: 'unknown' }),
    output: () => '',
    wasRefused: () => false,
  };
}
