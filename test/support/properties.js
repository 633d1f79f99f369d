import fc from 'fast-check';

// TRUTHGATE_FUZZ=50 tries fifty times as many cases, and TRUTHGATE_SEED tries other ones.
const effort = Number(process.env.TRUTHGATE_FUZZ ?? 1);
export const SEED = Number(process.env.TRUTHGATE_SEED ?? 20261225);

/** Declares a test that `check` holds for seeded random values of `arbitraries`. */
export function itHolds(title, arbitraries, check, runs = 200) {
  it(title, () => fc.assert(fc.property(...arbitraries, check), { seed: SEED, numRuns: runs * effort })).timeout(
    60_000 * effort,
  );
}

/** Seeded random values, for tests that hand a whole batch to another program. */
export function samplesOf(arbitrary, count) {
  return fc.sample(arbitrary, { seed: SEED, numRuns: count * effort });
}
