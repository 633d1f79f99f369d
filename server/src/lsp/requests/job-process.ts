// A process that answers one request for the server, and ends.
import { isInternal, messageOf } from '../../system/index.ts';
import { allowBlock, sampleBlock } from './blocks.ts';
import { auditProject, calibrateSamples } from './calibration.ts';
import { createPack } from './create-pack.ts';
import type { Job, JobContext } from './handler.ts';
import { applyHookChange, doctor, hookState, pauseHook, previewHookChange } from './hook.ts';
import type { JobMessage, JobMethod, JobRequest } from './job.ts';
import { checkReceipts, createSpecIn } from './specs.ts';
import { verifySpec } from './verify.ts';

const JOBS: { readonly [M in JobMethod]: Job<M> } = {
  'truthgate/verify': verifySpec,
  'truthgate/checkReceipts': checkReceipts,
  'truthgate/createSpec': createSpecIn,
  'truthgate/calibrate': calibrateSamples,
  'truthgate/audit': auditProject,
  'truthgate/hookState': hookState,
  'truthgate/previewHookChange': previewHookChange,
  'truthgate/applyHookChange': applyHookChange,
  'truthgate/pauseHook': pauseHook,
  'truthgate/doctor': doctor,
  'truthgate/sampleBlock': sampleBlock,
  'truthgate/allowBlock': allowBlock,
  'truthgate/createPack': createPack,
};

const cancellation = new AbortController();
process.on('disconnect', () => cancellation.abort());
process.once('message', (request: JobRequest) => void answer(request).then(send));

async function answer({ method, params }: JobRequest): Promise<JobMessage> {
  const context: JobContext = {
    // The desktop editor sets this to start us. A check that inherited it would run Electron as plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    signal: cancellation.signal,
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
