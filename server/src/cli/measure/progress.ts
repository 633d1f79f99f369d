import type { WorkOptions } from '../../calibration/index.ts';
import { ProgressLine } from '../verify/progress.ts';

/** Runs a measurement of the current project, with its progress on the terminal. */
export async function withProgress<Result>(
  signal: AbortSignal,
  work: (options: WorkOptions) => Promise<Result>,
): Promise<Result> {
  const line = new ProgressLine(process.stderr);
  try {
    return await work({
      env: process.env,
      projectFolder: process.cwd(),
      signal,
      onProgress: ({ done, total, current }) =>
        line.show({ kind: 'started', index: done, name: `${current} (${done} of ${total} done)` }),
    });
  } finally {
    line.clear();
  }
}
