// A process that answers one request for the server, and ends.
import { audit } from '../../calibration/index.ts';
import { isInternal, messageOf } from '../../system/index.ts';
import type { Method } from '../protocol.ts';
import { allowBlock, previewAllow, sampleBlock } from './blocks.ts';
import { calibrateSamples, readSamples } from './calibration.ts';
import { createPack } from './create-pack.ts';
import type { Job, JobContext } from './handler.ts';
import { applyHookChange, doctor, hookSetup, pauseHook, previewHookChange } from './hook.ts';
import { proveChange } from './prove.ts';
import { addClaimAsSample, findBlock, reviewSession, showStep } from './sessions.ts';
import { checkReceipts, createSpecIn } from './specs.ts';
import { verifySpec } from './verify.ts';

/** The one message that a job receives. Closing the channel cancels it, so it cannot outlive the server either. */
export interface JobRequest {
  readonly method: keyof typeof JOBS;
  readonly params: object;
}

export type JobMessage =
  | { readonly kind: 'progress'; readonly progress: unknown }
  | { readonly kind: 'result'; readonly result: unknown }
  | { readonly kind: 'failure'; readonly message: string; readonly isUserError: boolean };

export const JOBS = {
  'truthgate/verify': verifySpec,
  'truthgate/prove': proveChange,
  'truthgate/checkReceipts': checkReceipts,
  'truthgate/createSpec': createSpecIn,
  'truthgate/readSamples': readSamples,
  'truthgate/calibrate': calibrateSamples,
  'truthgate/audit': ({ folder, paths = [] }, context) => audit(paths, { ...context, projectFolder: folder }),
  'truthgate/hookSetup': hookSetup,
  'truthgate/previewHookChange': previewHookChange,
  'truthgate/applyHookChange': applyHookChange,
  'truthgate/pauseHook': pauseHook,
  'truthgate/doctor': doctor,
  'truthgate/sampleBlock': sampleBlock,
  'truthgate/previewAllow': previewAllow,
  'truthgate/allowBlock': allowBlock,
  'truthgate/reviewSession': reviewSession,
  'truthgate/showStep': showStep,
  'truthgate/findBlock': findBlock,
  'truthgate/sampleClaim': addClaimAsSample,
  'truthgate/createPack': createPack,
} satisfies { readonly [M in Method]?: Job<M> };

export function serveJob(): void {
  const cancellation = new AbortController();
  process.on('disconnect', () => cancellation.abort());
  process.once('message', (request: JobRequest) => void answer(request, cancellation.signal).then(send));
}

async function answer({ method, params }: JobRequest, signal: AbortSignal): Promise<JobMessage> {
  const context: JobContext = {
    // The desktop editor sets this to start us. A check that inherited it would run Electron as plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    signal,
    onProgress: (progress) => send({ kind: 'progress', progress }),
  };
  try {
    return { kind: 'result', result: await JOBS[method](params as never, context) };
  } catch (error) {
    return { kind: 'failure', message: messageOf(error), isUserError: !isInternal(error) };
  }
}

function send(message: JobMessage): void {
  // A write fails only when the server has disconnected, and then the job is already being cancelled.
  process.send?.(message, undefined, undefined, () => undefined);
}
