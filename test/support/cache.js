import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lockSync } from 'proper-lockfile';
import { ROOT } from './programs.js';

export const CACHE = join(ROOT, '.cache');

// An install blocks its process, which therefore cannot renew its lock.
const LONGEST_INSTALL_MS = 300_000;

// Written last, so that an interrupted install is made again.
const markerOf = (folder) => join(folder, 'installed');

export const isInstalled = (folder) => existsSync(markerOf(folder));

/** Calls `install` to make a folder of the cache, unless it is there. A parallel worker waits for the first one. */
export function installOnce(folder, install) {
  if (isInstalled(folder)) return;
  mkdirSync(CACHE, { recursive: true });
  const release = waitForLock(folder);
  try {
    if (isInstalled(folder)) return;
    console.log(`Installing ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    install();
    writeFileSync(markerOf(folder), '');
  } finally {
    release();
  }
}

function waitForLock(folder) {
  for (;;) {
    try {
      return lockSync(folder, { realpath: false, stale: LONGEST_INSTALL_MS });
    } catch (error) {
      if (error.code !== 'ELOCKED') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    }
  }
}
