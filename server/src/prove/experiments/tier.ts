// All the checks, over their related tests or over all of them. It tries many patches at once, and splits on failure.
import { patched, type World } from '../change/worlds.ts';
import { collide } from '../ranges/mutants.ts';
import type { Patch } from '../ranges/range.ts';
import type { Reading } from './reading.ts';
import type { Suite, Trial, Undecided } from './suite.ts';

/**
 * - `caught`: most patches will be, so a batch that fails is split into single ones at once.
 * - `passed`: it is halved.
 * - `unreached`: no test runs these lines, so their patches cannot make up for each other.
 */
export type Expectation = 'caught' | 'passed' | 'unreached';

const SMALL_BATCH = 3;
/** Two of these can cancel out. */
const INVERTS = /^\(?(!|not )|\^ 1$|^(true|false|[=!]==?|[-+*/])$/i;

export class Tier {
  /** `doubt` is why a pass of these suites does not show that every check passes. */
  constructor(
    readonly suites: readonly Suite[],
    readonly isWhole: boolean,
    private readonly doubt?: Undecided,
  ) {}

  /** A failure that comes from here has been confirmed. */
  async tryWorld(world: World): Promise<Trial> {
    const trial = await this.tryOnce(world);
    return (await this.doubtsAbout([trial])).get(trial) ?? trial;
  }

  async tryEach<Item extends Patch>(
    patches: readonly Item[],
    expected: Expectation,
    couldBeCatch: (patch: Item) => boolean = () => true,
  ): Promise<Map<Item, Trial>> {
    const trials = new Map<Item, Trial>();
    const split = async (batch: readonly Item[], likely?: Suite): Promise<void> => {
      const isWorthOneRun = batch.length === 1 || expected !== 'caught' || batch.length > SMALL_BATCH;
      const world = isWorthOneRun ? patched(batch) : undefined;
      const trial: Trial = world ? await this.tryOnce(world, likely) : { state: 'invalid' };
      if (batch.length === 1 || trial.state === 'passed' || trial.state === 'undecided') {
        for (const patch of batch) trials.set(patch, trial);
        return;
      }
      const half = Math.ceil(batch.length / 2);
      const isHalved = expected !== 'caught' && batch.length > SMALL_BATCH;
      const parts = isHalved ? [batch.slice(0, half), batch.slice(half)] : batch.map((one) => [one]);
      const next = trial.state === 'failed' && !this.suites.includes(trial.suite) ? trial.suite : likely;
      await Promise.all(parts.map((part) => split(part, next)));
    };
    const distinct = [...new Set(patches)];
    await Promise.all(batchesOf(distinct, expected).map((batch) => split(batch)));
    const doubts = await this.doubtsAbout(distinct.filter(couldBeCatch).flatMap((patch) => trials.get(patch) ?? []));
    return new Map([...trials].map(([patch, trial]) => [patch, doubts.get(trial) ?? trial]));
  }

  /** The failures of all checks as those of one run. Undefined if none fails, and one gives no answer. */
  async read(world: World): Promise<Reading | undefined> {
    const readings = await Promise.all(
      this.suites.map(async (suite) => {
        const reading = await suite.read(world, { isThorough: true, timeLimitMs: Infinity });
        return reading && reading.ending !== 'passed' && (await suite.passesIntact()) ? undefined : reading;
      }),
    );
    const failures = readings.flatMap((reading) => (reading && reading.ending !== 'passed' ? reading : []));
    if (failures.length === 0) return this.doubt || readings.includes(undefined) ? undefined : readings[0];
    const valid = failures.filter(({ ending }) => ending !== 'invalid');
    const [first] = valid;
    if (!first) return failures[0];
    const isNamed = valid.every(({ failedTests }) => failedTests.length > 0);
    return {
      ...first,
      failedTests: isNamed ? valid.flatMap(({ failedTests }) => failedTests) : [],
      probes: valid.flatMap(({ probes }) => probes),
    };
  }

  /** `likely` has the tests that failed on the batch which this world is a part of. */
  private async tryOnce(world: World, likely?: Suite): Promise<Trial> {
    const quick = await likely?.try(world);
    if (quick?.state === 'failed') return quick;
    let doubt = this.isWhole ? this.doubt : undefined;
    for (const suite of this.suites) {
      const trial = await suite.try(world);
      if (trial.state === 'failed' || trial.state === 'invalid') return trial;
      // Related tests that cannot run by themselves only leave the answer to the whole check.
      if (trial.state === 'undecided' && (this.isWhole || trial.reason === 'budget')) doubt ??= trial;
    }
    return doubt ?? { state: 'passed' };
  }

  private async doubtsAbout(trials: readonly Trial[]): Promise<Map<Trial, Undecided | undefined>> {
    const doubts = new Map<Trial, Undecided | undefined>();
    const failures = trials.filter((trial) => trial.state === 'failed');
    for (const suite of new Set(failures.map((failure) => failure.suite))) {
      const own = failures.filter((failure) => failure.suite === suite);
      for (const [failure, doubt] of await suite.doubtsAbout(own)) doubts.set(failure, doubt);
    }
    return doubts;
  }
}

function batchesOf<Item extends Patch>(patches: readonly Item[], expected: Expectation): Item[][] {
  const inverts = ({ edits }: Patch) => expected !== 'unreached' && edits.some(({ text }) => INVERTS.test(text));
  const conflict = (one: Patch, other: Patch) =>
    (one.file === other.file && collide(one.edits, other.edits)) || (inverts(one) && inverts(other));
  const batches: Item[][] = [];
  for (const patch of patches) {
    const batch = batches.find((others) => !others.some((other) => conflict(patch, other)));
    if (batch) batch.push(patch);
    else batches.push([patch]);
  }
  return batches;
}
