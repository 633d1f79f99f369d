import { lazy } from './caching.ts';
import { errorCode } from './errors.ts';

const WORK = Symbol.for('truthgate.work');

// A context of its own would cost the hook a millisecond, so the work is handed over through a global.
const callWork = lazy(
  () => new (process.getBuiltinModule('node:vm').Script)("globalThis[Symbol.for('truthgate.work')]()"),
);

/** The result of `work`, or nothing if it takes longer than that. Only `vm` can interrupt code that is running. */
export function runWithin<Result>(timeLimitMs: number, work: () => Result): Result | undefined {
  Reflect.set(globalThis, WORK, work);
  try {
    return callWork().runInThisContext({ timeout: timeLimitMs }) as Result;
  } catch (error) {
    if (errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    Reflect.set(globalThis, WORK, undefined);
  }
}

/** Blocks the thread, which suits a process that has one event to answer. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
