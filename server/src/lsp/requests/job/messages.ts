import type { Method } from '../../protocol.ts';

export const JOB_METHODS = [
  'truthgate/verify',
  'truthgate/checkReceipts',
  'truthgate/createSpec',
  'truthgate/calibrate',
  'truthgate/audit',
  'truthgate/hookState',
  'truthgate/previewHookChange',
  'truthgate/applyHookChange',
  'truthgate/pauseHook',
  'truthgate/doctor',
  'truthgate/sampleBlock',
  'truthgate/allowBlock',
  'truthgate/createPack',
] as const satisfies readonly Method[];

export type JobMethod = (typeof JOB_METHODS)[number];

/** The one message that a job receives. Closing the channel cancels it, so it cannot outlive the server either. */
export interface JobRequest {
  readonly method: JobMethod;
  readonly params: object;
}

export type JobMessage =
  | { readonly kind: 'progress'; readonly progress: unknown }
  | { readonly kind: 'result'; readonly result: unknown }
  | { readonly kind: 'failure'; readonly message: string; readonly isUserError: boolean };
