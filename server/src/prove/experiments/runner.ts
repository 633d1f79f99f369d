// Runs checks in changed worlds: confined, side by side, within the budget, and each only once.
import { availableParallelism } from 'node:os';
import {
  type Changes,
  type Confiner,
  findLinkToRealProject,
  FOLDER,
  invocationKey,
  type PathChange,
  type ProjectListing,
  REMOVED,
  runInWorld,
  type Stage,
} from '../../gate/index.ts';
import { type Environment, MEGABYTE } from '../../system/index.ts';
import { withAncestors } from '../../tools/index.ts';
import { digestOf } from '../change/diff.ts';
import type { World } from '../change/worlds.ts';
import type { Judge } from './judges.ts';
import type { Memory } from './memory.ts';
import { type Reading, readRun } from './reading.ts';

export interface RunRequest {
  readonly judge: Judge;
  readonly world: World;
  readonly timeLimitMs: number;
  /** A repeat is a run of its own. */
  readonly attempt?: number;
  /** Every failure is wanted, and not only the first. */
  readonly isThorough?: boolean;
  /** It backs up an earlier run, and may use the end of the budget. */
  readonly isFollowUp?: boolean;
}

export interface RunnerOptions {
  readonly project: ProjectListing;
  readonly confiner: Confiner;
  readonly memory: Memory;
  readonly env: Environment;
  readonly secrets: readonly string[];
  readonly budgetMs: number;
  readonly signal: AbortSignal | undefined;
}

const MOST_WORKERS = 4;
const SHARE_FOR_NEW_EXPERIMENTS = 0.85;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Runner {
  /** How many runs were made, and how many came from an earlier proof. */
  readonly counts = { made: 0, remembered: 0 };
  /** A run that takes this many times as long as an intact one does not do so for the others beside it. */
  readonly slowdown: number;
  private readonly workers: number;
  private readonly started = performance.now();
  private readonly outOfTime: AbortSignal;
  private readonly closed = new AbortController();
  private readonly runs = new Map<string, Promise<Reading | undefined>>();
  private readonly stages: Stage[] = [];
  private readonly idle: Stage[] = [];
  private readonly waiting: ((stage: Stage) => void)[] = [];

  constructor(private readonly options: RunnerOptions) {
    // Without overlays, runs side by side would share ports and need a copy each.
    const wanted = Math.min(MOST_WORKERS, Math.max(2, Math.floor(availableParallelism() / 2)));
    this.workers = options.confiner.sandbox?.hasOverlays ? wanted : 1;
    this.slowdown = 2 + Math.max(2, this.workers);
    this.outOfTime = AbortSignal.timeout(Math.ceil(Math.min(options.budgetMs, LONGEST_TIMER_MS)));
  }

  /** Undefined when the budget has run out. */
  run(request: RunRequest): Promise<Reading | undefined> {
    const { judge, attempt = 0, isThorough = false } = request;
    const world = new Map([...judge.scripts, ...request.world]);
    const key = digestOf([invocationKey(judge.check), digestOfWorld(world), attempt, isThorough]);
    const run = this.runs.get(key) ?? this.recallOrRun(key, { ...request, world });
    this.runs.set(key, run);
    return run;
  }

  /** How a check that runs in a plain copy may get at the real source, which no mutant changes. */
  async findLink({ analysis }: Judge): Promise<string | undefined> {
    if (this.options.confiner.sandbox) return undefined;
    return this.withStage((stage) => findLinkToRealProject(analysis, stage, '', this.closed.signal));
  }

  async close(): Promise<void> {
    this.closed.abort();
    await Promise.allSettled(this.runs.values());
    await Promise.all(this.stages.map((stage) => stage.remove()));
  }

  private async recallOrRun(key: string, request: RunRequest): Promise<Reading | undefined> {
    const { memory, budgetMs, signal: cancelled } = this.options;
    const remembered = memory.get(key);
    if (remembered) this.counts.remembered++;
    if (remembered) return remembered;
    const signal = AbortSignal.any([this.outOfTime, this.closed.signal, ...(cancelled ? [cancelled] : [])]);
    try {
      const reading = await this.withStage(async (stage) => {
        const isLate = !request.isFollowUp && performance.now() - this.started > budgetMs * SHARE_FOR_NEW_EXPERIMENTS;
        signal.throwIfAborted();
        return isLate ? undefined : this.runOn(stage, request, signal);
      });
      if (reading) memory.set(key, reading);
      if (reading) this.counts.made++;
      return reading;
    } catch (error) {
      cancelled?.throwIfAborted();
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  private async runOn(stage: Stage, request: RunRequest, signal: AbortSignal): Promise<Reading> {
    const { judge, world, timeLimitMs, isThorough } = request;
    const { env, secrets, project } = this.options;
    const run = await runInWorld(judge.analysis, changesFor(world, project), {
      stage,
      signal,
      timeLimitMs,
      // Side by side, a run may well take longer than the spec allows it alone.
      check: { ...judge.check, timeoutSeconds: judge.check.timeoutSeconds * this.slowdown },
      variables: (given) => variablesFor(given, isThorough === true),
      secrets,
      keptCharacters: MEGABYTE,
    });
    return readRun(run, judge, { env, secrets });
  }

  private async withStage<Result>(use: (stage: Stage) => Promise<Result>): Promise<Result> {
    if (this.idle.length === 0 && this.stages.length < this.workers) {
      const stage = this.options.confiner.newStage();
      while (stage.complete());
      this.stages.push(stage);
      this.idle.push(stage);
    }
    const stage = this.idle.pop() ?? (await new Promise<Stage>((take) => this.waiting.push(take)));
    try {
      return await use(stage);
    } finally {
      const next = this.waiting.shift();
      if (next) next(stage);
      else this.idle.push(stage);
    }
  }
}

export function digestOfWorld(world: World): string {
  const paths = [...world.keys()].sort();
  return digestOf(paths.map((path) => [path, world.get(path)?.toString() ?? null]));
}

function changesFor(world: World, { entries }: ProjectListing): Changes {
  const changes = new Map<string, PathChange>();
  for (const [path, text] of world) {
    if (text === undefined && !entries.has(path)) continue;
    const missing = withAncestors(path).filter((folder) => folder !== path && !entries.has(folder));
    for (const folder of missing.reverse()) changes.set(folder, FOLDER);
    changes.set(path, text === undefined ? REMOVED : { kind: 'file', text });
  }
  return changes;
}

/** Tells the runners that listen to a variable to stop at the first failure, and Go to neither lint nor cache. */
function variablesFor(env: Environment, isThorough: boolean): Environment {
  const flags = { GOFLAGS: '-failfast', PYTEST_ADDOPTS: '-x', MOCHA_OPTIONS: '--bail' };
  const go = `${env.GOFLAGS ?? ''} -vet=off -count=1`;
  const given: Environment = { ...env, GOFLAGS: go };
  const entries = Object.entries(flags).map(([name, flag]) => [name, `${given[name] ?? ''} ${flag}`.trim()]);
  return isThorough ? { GOFLAGS: go.trim() } : (Object.fromEntries(entries) as Environment);
}
