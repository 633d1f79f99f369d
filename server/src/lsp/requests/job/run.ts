import { fork } from 'node:child_process';
import { type CancellationToken, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { UserError } from '../../../system/index.ts';
import type { JobMessage, JobRequest } from './messages.ts';

/**
 * Has a new process answer a request, so that no slow copy or regex delays a keystroke, and the server need not load
 * the gate. It settles only when that process is gone, and with it whatever the job had started.
 */
export function runJob(order: JobRequest, token: CancellationToken, onProgress: (progress: unknown) => void) {
  return new Promise<unknown>((resolve, reject) => {
    const job = fork(__filename, ['--as-job'], { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    let last: JobMessage | undefined;
    // The job waits for this to close the channel, so no message is lost to its exit.
    const hangUp = () => {
      if (job.connected) job.disconnect();
    };
    job.on('message', (message: JobMessage) => {
      last = message;
      if (message.kind === 'progress') onProgress(message.progress);
      else hangUp();
    });
    job.on('error', reject);
    job.on('exit', (code, signal) => {
      if (last?.kind === 'result') resolve(last.result);
      else if (token.isCancellationRequested) reject(new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.'));
      else if (last?.kind === 'failure') reject(new (last.isUserError ? UserError : Error)(last.message));
      else reject(new Error(`the process for ${order.method} ended early (${signal ?? `exit ${code ?? 0}`}).`));
    });
    job.send(order, () => token.onCancellationRequested(hangUp));
  });
}
