import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Runs work that starts processes or makes scratch folders, and lets it clean up when the user interrupts it.
 * The work returns the exit code.
 */
export async function interruptibly(work: (signal: AbortSignal) => Promise<number>): Promise<void> {
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals) => interruption.abort(name);
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    process.exitCode = await work(interruption.signal);
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    process.stderr.write('truthgate: interrupted\n');
    process.exitCode = 128 + constants.signals[interruption.signal.reason as NodeJS.Signals];
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
