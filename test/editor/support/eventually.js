import { setTimeout as sleep } from 'node:timers/promises';

/** How long anything may take. No test waits this long unless it is failing, so it suits the slowest machine. */
export const PATIENCE_MS = Number(process.env.TRUTHGATE_PATIENCE_MS ?? 90_000);

/** How long one step of an attempt may take before the attempt is made again. */
export const MOMENT_MS = 5000;

/** Repeats `attempt` until it stops throwing, and returns its result. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
