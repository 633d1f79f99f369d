// What the checks say when a range is broken. Each round tries one mutant of every range that has no catch yet.
import type { Failure, Trial, Undecided } from '../experiments/suite.ts';
import type { Expectation, Tier } from '../experiments/tier.ts';
import type { ChangedRange, Mutant } from '../ranges/range.ts';

export type Breaking =
  | { readonly state: 'caught'; readonly mutant: Mutant; readonly by: Failure }
  | { readonly state: 'survived'; readonly mutant: Mutant; readonly isReached: boolean }
  | { readonly state: 'invalid' }
  | Undecided;

/** The mutants of one range, and what has been learned about them. */
export class Attempts {
  result: Breaking | undefined;
  /** Whether a test runs the range. Undefined until that is known for the tier in hand. */
  private isReached: boolean | undefined;
  private readonly useless = new Set<Mutant>();
  private pending: Mutant[] = [];
  private survivors: Mutant[] = [];
  private hasSurvivor = false;

  constructor(readonly range: ChangedRange) {}

  start(): void {
    const { mutants = [], stop } = this.range;
    const [first, ...rest] = mutants.filter((mutant) => !this.useless.has(mutant));
    if (!this.isReached) this.isReached = undefined;
    const probe = stop && !this.isReached && !this.useless.has(stop) ? [stop] : [];
    // Where the related tests never came, the others probably do not either.
    this.pending = [...(this.hasSurvivor ? [probe, first ?? []] : [first ?? [], probe]), rest].flat();
    this.survivors = [];
  }

  get next(): Mutant | undefined {
    const isSettled = this.isReached === false && this.survivors.length > 0;
    return this.result || isSettled ? undefined : this.pending[0];
  }

  get expectation(): Expectation {
    if (this.isReached === false || this.next === this.range.stop) return 'unreached';
    return this.hasSurvivor ? 'passed' : 'caught';
  }

  record(trial: Trial): void {
    const mutant = this.pending.shift();
    if (!mutant) return;
    if (trial.state === 'undecided') this.result = trial;
    else if (trial.state === 'invalid') this.useless.add(mutant);
    else if (mutant === this.range.stop) this.isReached = trial.state === 'failed';
    else if (trial.state !== 'failed') this.survive(mutant);
    else if (this.isOnlyCrash(trial)) this.useless.add(mutant);
    else this.result = { state: 'caught', mutant, by: trial };
  }

  /** To be called when the whole checks have seen every mutant. */
  conclude(): void {
    const isUnreached = this.isReached === false;
    const strong = this.survivors.find(({ strength }) => strength !== 'weak');
    const isResult = this.range.mutants?.[0]?.strength === 'result';
    const ofResult = this.survivors.find(({ isOfLiteral }) => isResult && isOfLiteral);
    const mutant = strong ?? (isUnreached ? this.range.stop : ofResult);
    this.result ??= mutant ? { state: 'survived', mutant, isReached: !isUnreached } : { state: 'invalid' };
  }

  private survive(mutant: Mutant): void {
    this.survivors.push(mutant);
    this.hasSurvivor = true;
  }

  /** A test that lets a wrong result pass asserts nothing, though a later line may trip over a broken value. */
  private isOnlyCrash({ reading }: Failure): boolean {
    const [mostTelling] = this.range.mutants ?? [];
    const isCrash = reading.ending === 'crash' || reading.ending === 'missing';
    return isCrash && mostTelling?.strength !== 'weak' && this.survivors.some((mutant) => mutant === mostTelling);
  }
}

/** Runs rounds in one tier until no range has a mutant left. */
export async function breakIn(tier: Tier, all: readonly Attempts[], onRound: () => Promise<void>): Promise<void> {
  for (const attempts of all) attempts.start();
  for (let open = all.filter(({ next }) => next); open.length > 0; open = open.filter(({ next }) => next)) {
    const groups = [...new Set(open.map(({ expectation }) => expectation))].map((expected) => ({
      expected,
      group: open.filter(({ expectation }) => expectation === expected),
    }));
    // One after the other, so that a repeated proof asks for the same runs.
    for (const { expected, group } of groups) {
      const trials = await tier.tryEach(
        group.flatMap(({ next }) => next ?? []),
        expected,
        (mutant) => !group.some(({ range }) => range.stop === mutant),
      );
      for (const attempts of group)
        attempts.record((attempts.next && trials.get(attempts.next)) ?? { state: 'invalid' });
    }
    await onRound();
  }
  if (tier.isWhole) for (const attempts of all) attempts.conclude();
  await onRound();
}
