import { fork } from 'node:child_process';
import { type CancellationToken, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { UserError } from '../../system/index.ts';
import type { Method } from '../protocol.ts';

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

/**
 * Has a new process answer a request, so that no slow copy or regex delays a keystroke. It settles only when that
 * process has ended, with all that it started.
 */
export function runJob(request: JobRequest, token: CancellationToken, onProgress: (progress: unknown) => void) {
  return new Promise<unknown>((resolve, reject) => {
    const job = fork(__filename, ['--as-job'], { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    let last: JobMessage | undefined;
    // The job waits for this to close the channel, so no message is lost to its exit.
    const disconnect = () => {
      if (job.connected) job.disconnect();
    };
    job.on('message', (message: JobMessage) => {
      last = message;
      if (message.kind === 'progress') onProgress(message.progress);
      else disconnect();
    });
    job.on('error', reject);
    job.on('exit', (code, signal) => {
      if (last?.kind === 'result') resolve(last.result);
      else if (token.isCancellationRequested) reject(new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.'));
      else if (last?.kind === 'failure') reject(new (last.isUserError ? UserError : Error)(last.message));
      else reject(new Error(`the process for ${request.method} ended early (${signal ?? `exit ${code ?? 0}`}).`));
    });
    job.send(request, () => token.onCancellationRequested(disconnect));
  });
}
