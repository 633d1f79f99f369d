import { runWithin } from '../system/index.ts';
import type { Prove } from './linter.ts';

export type ProofResults = ReadonlyMap<string, unknown>;

/** One run of a linter over one version of a document. */
export interface ProofPass {
  readonly prove: Prove;
  /** What this version needed, and no more. It is the next pass's cache, which the document's size thus bounds. */
  readonly results: ProofResults;
  /** The keys that got no answer in time. */
  readonly postponed: ReadonlySet<string>;
  readonly spentMs: () => number;
}

interface ProofBudget {
  /** No new proof starts once those before it have taken this long. */
  readonly budgetMs: number;
  /** Whether a proof is expected to take too long, and is not even tried. */
  readonly isSlow?: (key: string) => boolean;
}

/**
 * Runs `work` with a pass, and returns within `limitMs` or little more, even if one proof would never end.
 * A time limit starts a thread, so there is one for all of the work and not one for each proof.
 */
export function withinPass<Value>(
  earlier: ProofResults | undefined,
  { limitMs, ...budget }: ProofBudget & { readonly limitMs: number },
  work: (prove: Prove) => Value,
): ProofPass & { readonly value: Value; readonly withoutProofsMs: number } {
  const finish = (pass: ProofPass) => {
    const startedAt = performance.now();
    return { ...pass, value: work(pass.prove), withoutProofsMs: performance.now() - startedAt - pass.spentMs() };
  };
  const first = startPass(earlier, budget);
  return (
    runWithin(Math.ceil(limitMs), () => finish(first)) ??
    finish(startPass(new Map([...(earlier ?? []), ...first.results]), { budgetMs: 0 }))
  );
}

export function startPass(
  earlier: ProofResults = new Map(),
  { budgetMs, isSlow }: ProofBudget = { budgetMs: Infinity },
): ProofPass {
  const results = new Map<string, unknown>();
  const postponed = new Set<string>();
  let spentMs = 0;

  function attempt(key: string, work: () => unknown): void {
    if (earlier.has(key)) {
      results.set(key, earlier.get(key));
    } else if (spentMs >= budgetMs || isSlow?.(key)) {
      postponed.add(key);
    } else {
      const startedAt = performance.now();
      // The copy holds no slice of the document, which would keep this version of it in memory.
      results.set(key, structuredClone(work()));
      spentMs += performance.now() - startedAt;
    }
  }

  function prove<Result>(key: string, work: () => Result): Result | undefined {
    if (!results.has(key) && !postponed.has(key)) attempt(key, work);
    return results.get(key) as Result | undefined;
  }

  return { prove, results, postponed, spentMs: () => spentMs };
}
