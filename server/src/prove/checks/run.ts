// Runs the checks that judge, once, in the real project.
import { type Check, type CheckAnalysis, type CheckResult, verify } from '../../gate/index.ts';
import { type Environment, MEGABYTE } from '../../system/index.ts';
import type { PassedCommand } from '../experiments/judges.ts';
import { type CheckPair, isSameCheck } from './specs.ts';

export type PlacedCheck = Check & { readonly index: number; readonly line: number };

const KEPT_OUTPUT = 2 * MEGABYTE;

/** The base's version of each check and, where it differs, today's. A waiver lets go of the base's. */
export function checksToRun(pairs: readonly CheckPair[], isWaived: (pair: CheckPair) => boolean): PlacedCheck[] {
  const checks = pairs.flatMap((pair) => {
    const { old, now, line } = pair;
    if (old && now && isSameCheck(old, now)) return { ...now, control: old.control, line };
    const isKept = old !== undefined && !isWaived(pair);
    const base = old && now ? { ...old, name: `${old.name} (as on the base)` } : old;
    return [...(isKept && base ? [base] : []), ...(now ? [now] : [])].map((check) => ({ ...check, line }));
  });
  return checks.map((check, index) => ({ ...check, index }));
}

export async function runChecks(
  checks: readonly PlacedCheck[],
  analyses: readonly CheckAnalysis[],
  options: { root: string; env: Environment; signal: AbortSignal | undefined; onStarted: (name: string) => void },
): Promise<{ results: readonly CheckResult[]; commands: PassedCommand[] }> {
  const { root, env, signal, onStarted } = options;
  const outputs = new Map<number, string>();
  const { results } = await verify(
    { root, checks },
    {
      env,
      signal,
      controls: false,
      onProgress(event) {
        if (event.kind === 'started') onStarted(event.name);
        if (event.kind === 'output')
          outputs.set(event.index, ((outputs.get(event.index) ?? '') + event.text).slice(-KEPT_OUTPUT));
      },
    },
  );
  const commands = results.flatMap(({ index, durationMs, verdict }) => {
    const analysis = analyses.find(({ check }) => isSameCheck(check, checks[index]));
    const check = checks[index];
    if (!analysis || check?.type !== 'command') return [];
    // A failed run shows neither how long the check takes nor what it always prints.
    const seen =
      verdict === 'verified'
        ? { durationMs, output: outputs.get(index) ?? '' }
        : { durationMs: check.timeoutSeconds * 1000, output: '' };
    return { analysis: { ...analysis, check }, ...seen };
  });
  return { results, commands };
}
