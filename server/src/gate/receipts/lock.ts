import { spawn } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { lock } from 'proper-lockfile';
import { errorCode, UserError } from '../../system/errors.ts';

/** A holder renews its lock every second, so one that is this old was left by a killed run. */
const STALE_MS = 5000;
const PATIENCE_SECONDS = 120;

/** Runs `work` while no other run writes to the log. */
export async function whileLocked<Result>(logPath: string, work: () => Promise<Result>): Promise<Result> {
  const release = await takeOurLock(logPath);
  const pythonLock = existsSync(`${logPath}.lock`) ? openSync(`${logPath}.lock`, 'r') : undefined;
  try {
    if (pythonLock !== undefined) await takePythonLock(pythonLock);
    return await work();
  } finally {
    if (pythonLock !== undefined) closeSync(pythonLock);
    // A lock that another run took over is no longer ours to release.
    await release().catch(() => undefined);
  }
}

async function takeOurLock(logPath: string): Promise<() => Promise<void>> {
  const deadline = Date.now() + PATIENCE_SECONDS * 1000;
  // The library's own name for it, `<log>.lock`, is a file that the Python tool leaves in place.
  const lockfilePath = `${logPath}.writing`;
  while (Date.now() < deadline) {
    try {
      // Losing the lock is not fatal, because the writer checks that the log is as it last saw it.
      return await lock(logPath, { lockfilePath, stale: STALE_MS, update: 1000, onCompromised: () => undefined });
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED') throw error;
      await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 90));
    }
  }
  throw new UserError(`another run has held ${lockfilePath} for ${PATIENCE_SECONDS} seconds`);
}

/**
 * The Python tool replaces the whole log under flock(2), which Node lacks. The `flock` program locks our open file for
 * us, and that lock lasts until we close it. Where there is no such program, only our own runs are kept apart.
 */
function takePythonLock(descriptor: number): Promise<void> {
  return new Promise((resolve, reject) => {
    spawn('flock', ['-x', '3'], { stdio: ['ignore', 'ignore', 'ignore', descriptor], timeout: PATIENCE_SECONDS * 1000 })
      .on('error', () => resolve())
      .on('exit', (_status, signal) => {
        if (signal === null) resolve();
        else reject(new UserError(`the Python truthgate has held its lock for ${PATIENCE_SECONDS} seconds`));
      });
  });
}
