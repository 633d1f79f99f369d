// One check over some or all of its tests, and how far its answers can be trusted.
import { lazy, quote } from '../../system/index.ts';
import type { World } from '../change/worlds.ts';
import type { Doubt } from '../result.ts';
import type { Judge } from './judges.ts';
import type { Reading } from './reading.ts';
import { digestOfWorld, type Runner, type RunRequest } from './runner.ts';

export type Trial = { readonly state: 'passed' | 'invalid' } | Failure | Undecided;

export interface Failure {
  readonly state: 'failed';
  readonly suite: Suite;
  readonly world: World;
  readonly reading: Reading;
}

export interface Undecided {
  readonly state: 'undecided';
  readonly reason: Doubt;
  readonly detail: string;
}

export const OUT_OF_TIME: Undecided = {
  state: 'undecided',
  reason: 'budget',
  detail: 'the time ran out; run it again to go on from here, or raise --budget',
};

const HANG_MARGIN_MS = 4000;
/** A quick suite can afford more evidence that it is not flaky. */
const QUICK_MS = 1500;
const EVIDENCE = { quick: { failures: 3, passes: 5 }, slow: { failures: 2, passes: 2 } };
const TRIES_PAST_FLAKY_TESTS = 3;
/** Stands for the failed tests of a run that names none. */
const UNNAMED = '';

export class Suite {
  /** The tests that gave two answers for the same code. */
  readonly flakyTests = new Set<string>();
  /** Why it cannot be used, once that is known. */
  problem: Undecided | undefined;
  private intactReading: Reading | undefined;
  private readonly passes = new Set<Reading>();
  /** The repeats in which each test failed again. */
  private readonly repeats = new Map<string, Set<Reading>>();

  /** `touched` has the changed source with a line more, so that the intact run builds as much as an experiment. */
  constructor(
    readonly judge: Judge,
    private readonly hidden: World,
    private readonly touched: World,
    private readonly runner: Runner,
    /** The same check over these test files alone, where that is quicker. */
    private readonly narrowedTo?: (files: readonly string[]) => Suite | undefined,
  ) {}

  /** A pass says that the project is fine here too, so it is run intact only when something fails. */
  readonly passesIntact = lazy(async (): Promise<Undecided | undefined> => {
    const run = (attempt: number) => this.read(this.touched, { attempt, timeLimitMs: Infinity, isFollowUp: true });
    const first = await run(0);
    let last = first;
    for (let attempt = 1; last && last.ending !== 'passed' && attempt < TRIES_PAST_FLAKY_TESTS; attempt++) {
      if (attempt > 1 && last.durationMs > QUICK_MS) break;
      last = await run(attempt);
    }
    if (!first || !last) return OUT_OF_TIME;
    if (last.ending !== 'passed') {
      const detail = `${quote(this.judge.name)} does not pass with the project intact where experiments run, with no network and no service (${last.remark ?? ''})`;
      return (this.problem = { state: 'undecided', reason: 'checks', detail });
    }
    if (first !== last) this.markFlaky(first);
    this.intactReading = last;
    return undefined;
  });

  async try(world: World): Promise<Trial> {
    if (this.problem) return this.problem;
    let hasHung = false;
    for (let attempt = 0; attempt < TRIES_PAST_FLAKY_TESTS; attempt++) {
      const reading = await this.read(world, { attempt, isFollowUp: attempt > 0 });
      if (!reading) return OUT_OF_TIME;
      if (reading.ending === 'passed') return this.passOf(reading);
      // The files that failed can show that again, and pass intact, in a part of the time.
      const narrowed =
        reading.ending === 'invalid' ? undefined : await this.narrowedTo?.(reading.failedFiles)?.try(world);
      if (narrowed?.state === 'failed') return narrowed;
      const problem = await this.passesIntact();
      if (problem) return problem;
      if (reading.ending === 'invalid') return { state: 'invalid' };
      // The first limit may have been drawn from a run that had nothing to build.
      if (reading.ending === 'hang' && !hasHung) hasHung = true;
      else if (!this.isFlaky(reading)) return { state: 'failed', suite: this, world, reading };
    }
    return this.flakiness();
  }

  /**
   * Repeats failures until each has a test that failed often enough, and the intact run until it passed often enough.
   * Gives the doubt about each that did not hold up.
   */
  async doubtsAbout(failures: readonly Failure[]): Promise<Map<Failure, Undecided | undefined>> {
    const needed = (this.intactReading?.durationMs ?? 0) < QUICK_MS ? EVIDENCE.quick : EVIDENCE.slow;
    const repeatsOf = (reading: Reading) =>
      Math.max(...namesOf(reading).map((name) => this.repeats.get(name)?.size ?? 0));
    const ordered = failures
      .filter(({ reading }) => reading.ending !== 'hang')
      .map((failure) => ({ failure, key: digestOfWorld(failure.world) }))
      .sort((a, b) => a.key.localeCompare(b.key));
    const total = new Set([...this.repeats.values()].flatMap((readings) => [...readings])).size;

    // A test that fails again for one mutant need not do so for each, and the suite's first catch gets the extra runs.
    const planned = new Set<string>();
    const repeats = ordered.flatMap(({ failure }, index) => {
      const names = namesOf(failure.reading);
      const isKnown = repeatsOf(failure.reading) > 0 || names.some((name) => planned.has(name));
      if (isKnown && !names.includes(UNNAMED)) return [];
      for (const name of names) planned.add(name);
      const count = index === 0 && total === 0 ? needed.failures - 1 : 1;
      return Array.from({ length: count }, (_, more) => this.repeat(failure, TRIES_PAST_FLAKY_TESTS + more));
    });
    // The run in the real project was one pass.
    const missing = Math.max(0, needed.passes - 1 - this.passes.size);
    const intact = Array.from({ length: missing }, async (_, index) => {
      const reading = await this.read(new Map(), { attempt: this.passes.size + index, isFollowUp: true });
      if (reading && reading.ending !== 'passed') this.markFlaky(reading);
    });
    await Promise.all([...repeats, ...intact]);

    const doubtOf = ({ reading }: Failure) => {
      if (this.isFlaky(reading)) return this.flakiness();
      return reading.ending !== 'hang' && repeatsOf(reading) === 0 ? OUT_OF_TIME : undefined;
    };
    return new Map(failures.map((failure) => [failure, doubtOf(failure)]));
  }

  /** One run, whatever it shows. */
  async read(world: World, request: Partial<RunRequest> = {}): Promise<Reading | undefined> {
    const { judge, hidden } = this;
    const timeLimitMs = this.runner.slowdown * (this.intactReading ?? judge).durationMs + HANG_MARGIN_MS;
    const reading = await this.runner.run({ judge, world: new Map([...hidden, ...world]), timeLimitMs, ...request });
    if (reading?.ending === 'passed' && !request.isThorough) this.passes.add(reading);
    return reading;
  }

  private async repeat({ world, reading: first }: Failure, attempt: number): Promise<void> {
    const again = await this.read(world, { attempt, isFollowUp: true });
    if (!again) return;
    if (again.ending === 'passed') this.markFlaky(first);
    else for (const name of namesOf(first)) this.repeats.set(name, new Set(this.repeats.get(name)).add(again));
  }

  private passOf({ remark }: Reading): Trial {
    if (remark === undefined || this.hidden.size > 0) return { state: 'passed' };
    const detail = `${quote(this.judge.name)} seems to do less where experiments run, and prints ${quote(remark)}`;
    return { state: 'undecided', reason: 'checks', detail };
  }

  private markFlaky(reading: Reading): void {
    for (const name of namesOf(reading)) this.flakyTests.add(name);
  }

  private isFlaky(reading: Reading): boolean {
    return this.flakyTests.has(UNNAMED) || namesOf(reading).every((name) => this.flakyTests.has(name));
  }

  private flakiness(): Undecided {
    const [name = UNNAMED] = this.flakyTests;
    const where = name === UNNAMED ? '' : `, in ${quote(name.replace(/^\W+/, ''))}`;
    const detail = `${quote(this.judge.name)} both passes and fails on the same code${where}`;
    return { state: 'undecided', reason: 'flaky', detail };
  }
}

function namesOf({ failedTests }: Reading): readonly string[] {
  return failedTests.length > 0 ? failedTests : [UNNAMED];
}
