import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';

/** A process that has ended, but that nobody has waited for, still has its id. */
export function isRunning(pid) {
  // Empty output reads as 0, which stands for our own process group.
  assert.ok(pid > 0, `${pid} is no process id`);
  try {
    process.kill(pid, 0);
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));
  } catch {
    return false;
  }
}
