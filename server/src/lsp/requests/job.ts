import { fork } from 'node:child_process';
import { join } from 'node:path';
import { type CancellationToken, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { programFolder, UserError } from '../../system/index.ts';
import type { JobMessage, JobRequest } from './job-process.ts';

/**
 * Has a new process answer a request, so that no slow copy or regex delays a keystroke. It settles only when that
 * process has ended, with all that it started.
 */
export function runJob(request: JobRequest, token: CancellationToken, onProgress: (progress: unknown) => void) {
  return new Promise<unknown>((resolve, reject) => {
    const job = fork(join(programFolder(), 'cli.cjs'), ['--as-job'], {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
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
