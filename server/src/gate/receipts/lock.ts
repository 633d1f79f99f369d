import { spawn } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { errorCode, UserError } from '../../system/index.ts';
import { lockFileOf } from './log-files.ts';

/** A holder renews its lock every second, so one that is this old was left by a killed run. */
const STALE_MS = 3000;
const LONGEST_WAIT_MS = 120_000;

/** Runs `work` while no other run, ours or the Python tool's, writes to the log. */
export async function whileLocked<Result>(logPath: string, work: () => Promise<Result>): Promise<Result> {
  const sharedLock = openSync(lockFileOf(logPath), constants.O_RDONLY | constants.O_CREAT);
  let release: (() => Promise<void>) | undefined;
  try {
    await takeSharedLock(sharedLock);
    release = await takePortableLock(logPath);
    return await work();
  } finally {
    // A lock that another run took over is no longer ours to release.
    await release?.().catch(() => undefined);
    closeSync(sharedLock);
  }
}

/**
 * The Python tool replaces the whole log under flock(2), which Node lacks. The `flock` program locks our open file for
 * us, and the lock lasts until that file is closed. macOS and Windows have no such program.
 */
function takeSharedLock(descriptor: number): Promise<void> {
  return new Promise((resolve, reject) => {
    spawn('flock', ['-x', '3'], {
      stdio: ['ignore', 'ignore', 'ignore', descriptor],
      signal: AbortSignal.timeout(LONGEST_WAIT_MS),
    })
      .on('error', (error) => (error.name === 'AbortError' ? reject(stillLocked()) : resolve()))
      .on('exit', () => resolve());
  });
}

async function takePortableLock(logPath: string): Promise<() => Promise<void>> {
  // Loading this library traps signals, which would keep Ctrl-C from ending every other command.
  const { lock } = await import('proper-lockfile');
  const deadline = Date.now() + LONGEST_WAIT_MS;
  const options = {
    lockfilePath: `${logPath}.writing`,
    stale: STALE_MS,
    update: 1000,
    // Losing the lock is not fatal, because the writer checks that the log is as it last saw it.
    onCompromised: () => undefined,
  };
  while (Date.now() < deadline) {
    try {
      return await lock(logPath, options);
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED') throw error;
      await setTimeout(10 + Math.random() * 90);
    }
  }
  throw stillLocked();
}

function stillLocked(): UserError {
  return new UserError(`other runs have kept it locked for ${LONGEST_WAIT_MS / 1000} seconds`);
}
