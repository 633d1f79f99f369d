import { runWithin } from '../system/time-limit.ts';
import type { Prove } from './linter.ts';

export type Results = ReadonlyMap<string, unknown>;

/** One run of a linter over one version of a document. */
export interface ProofPass {
  readonly prove: Prove;
  /** What this version needed, and no more. It is the next pass's cache, which the document's size thus bounds. */
  readonly results: Results;
  /** The keys that got no answer in time. */
  readonly postponed: ReadonlySet<string>;
}

export interface Patience {
  /** For all of the pass's new proofs together. */
  readonly budgetMs: number;
  /** Whether the proof that is running when the budget ends is cut short. */
  readonly interrupts: boolean;
  /** Keys that were too slow before, and are not tried again. */
  readonly slow?: ReadonlySet<string>;
}

export function startPass(
  earlier: Results = new Map(),
  { budgetMs, interrupts, slow }: Patience = { budgetMs: Infinity, interrupts: false },
): ProofPass {
  const results = new Map<string, unknown>();
  const postponed = new Set<string>();
  let remainingMs = budgetMs;

  function attempt(key: string, work: () => unknown): { value: unknown } | undefined {
    if (earlier.has(key)) return { value: earlier.get(key) };
    if (remainingMs < 1 || slow?.has(key)) return undefined;
    // The copy holds no slice of the document, which would keep this version of it in memory.
    const run = () => ({ value: structuredClone(work()) });
    const startedAt = performance.now();
    const outcome = interrupts ? runWithin(Math.ceil(remainingMs), run) : run();
    remainingMs -= performance.now() - startedAt;
    return outcome;
  }

  function prove<Result>(key: string, work: () => Result): Result | undefined {
    if (!results.has(key) && !postponed.has(key)) {
      const outcome = attempt(key, work);
      if (outcome) results.set(key, outcome.value);
      else postponed.add(key);
    }
    return results.get(key) as Result | undefined;
  }

  return { prove, results, postponed };
}
