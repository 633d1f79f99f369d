// Everything that the experiments on one change share.
import {
  type CheckAnalysis,
  type CommandCheck,
  ControlCache,
  findConfiner,
  invocationKey,
  secretsInEnv,
} from '../../gate/index.ts';
import { type Environment, quote } from '../../system/index.ts';
import { digestOf } from '../change/diff.ts';
import type { Plan } from '../plan.ts';
import type { World } from '../change/worlds.ts';
import { isSlow, type Judge, judgesAmong, type PassedCommand } from './judges.ts';
import type { Reading } from './reading.ts';
import { Memory } from './memory.ts';
import { testsOtherThan, unrelatedTests } from './related.ts';
import { Runner } from './runner.ts';
import { Suite, type Undecided } from './suite.ts';
import { Tier } from './tier.ts';

export interface Experiments {
  /** The related tests, where those are worth running first, and then the whole checks. */
  readonly tiers: readonly Tier[];
  readonly first: Tier;
  readonly whole: Tier;
  readonly runner: Runner;
  readonly needsConsent: boolean;
  /** Grows whenever a test is found to be flaky. */
  readonly countFlaky: () => number;
  /** One thorough run of a check as it is written. Undefined if it may not run again, or the time is up. */
  readonly runAsWritten: (check: CommandCheck, world: World) => Promise<Reading | undefined>;
  readonly close: () => Promise<void>;
}

export interface ExperimentOptions {
  readonly env: Environment;
  readonly budgetMs: number;
  readonly cache?: boolean;
  readonly unconfined?: boolean;
  readonly signal?: AbortSignal;
}

export async function openExperiments(
  commands: readonly PassedCommand[],
  { project, base, change, ranges, analyses }: Plan,
  options: ExperimentOptions,
): Promise<Experiments> {
  const { env, budgetMs, signal, cache = true } = options;
  const judges = judgesAmong(commands);
  const confiner = await findConfiner(project, options);
  const controls = new ControlCache(env, project.packs);
  const checks = judges.map(({ analysis }) => controls.keyOf(analysis)).sort();
  const memory = new Memory(digestOf([base.commit, change.digest, confiner.sandbox?.name, checks]), env, cache);
  const secrets = secretsInEnv(
    analyses.map(({ check }) => check),
    project.root,
    env,
  );
  const runner = new Runner({ project, confiner, memory, env, secrets, budgetMs, signal });

  const refusalOf = ({ analysis, name }: Judge): Undecided | undefined => {
    const why = analysis.check.control ? confiner.refusalOf(analysis)?.detail : 'it has "control: false"';
    const detail = `${quote(name)} takes no part in experiments: ${why ?? ''}`;
    return why === undefined ? undefined : { state: 'undecided', reason: 'checks', detail };
  };
  const usable = judges.filter((judge) => !refusalOf(judge));
  let [doubt] = judges.flatMap((judge) => refusalOf(judge) ?? []);
  for (const judge of usable) {
    const link = await runner.findLink(judge);
    const detail = `${quote(judge.name)} may see the real project, and not the copy: ${link ?? ''}`;
    if (link !== undefined) doubt ??= { state: 'undecided', reason: 'checks', detail };
  }

  const sources = change.files.flatMap(({ role, now }) => (role === 'source' && now ? now : []));
  const touched = new Map(sources.map(({ path, text }) => [path, `${text}\n`]));
  const suites = new Map<string, Suite>();
  const isWorthNarrowing = (judge: Judge) => isSlow(judge) && judge.analysis.tests.length > 1;
  const suiteOf = (judge: Judge, hidden: World): Suite => {
    const key = digestOf([usable.indexOf(judge), [...hidden.keys()]]);
    const narrowedTo = (files: readonly string[]) => {
      const others = testsOtherThan(files, project);
      return others.size > 0 ? suiteOf(judge, others) : undefined;
    };
    const isWhole = hidden.size === 0;
    const suite =
      suites.get(key) ??
      new Suite(judge, hidden, touched, runner, isWhole && isWorthNarrowing(judge) ? narrowedTo : undefined);
    suites.set(key, suite);
    return suite;
  };
  const whole = new Tier(
    usable.map((judge) => suiteOf(judge, new Map())),
    true,
    doubt,
  );
  const unrelated: World = usable.some(isWorthNarrowing) ? unrelatedTests(change.files, ranges, project) : new Map();
  const related = usable.map((judge) => suiteOf(judge, isWorthNarrowing(judge) ? unrelated : new Map()));
  const first = unrelated.size > 0 ? new Tier(related, false, doubt) : whole;

  const countFlaky = () => [...suites.values()].reduce((sum, { flakyTests }) => sum + flakyTests.size, 0);
  return {
    tiers: [...new Set([first, whole])],
    first,
    whole,
    runner,
    needsConsent: judges.some(({ analysis }) => analysis.check.control && confiner.refusalOf(analysis)?.needsConsent),
    countFlaky,
    async runAsWritten(check, world) {
      const isOfCheck = (one: CheckAnalysis) => invocationKey(one.check) === invocationKey(check);
      const ran = commands.find(({ analysis }) => isOfCheck(analysis));
      const analysis = ran?.analysis ?? analyses.find(isOfCheck);
      if (!analysis) return undefined;
      const judge = { output: '', durationMs: 0, ...ran, analysis, name: check.name, check, scripts: new Map() };
      return refusalOf(judge) ? undefined : runner.run({ judge, world, timeLimitMs: Infinity, isThorough: true });
    },
    async close() {
      await runner.close();
      if (runner.counts.made > 0) memory.save(countFlaky() === 0 && !whole.suites.some(({ problem }) => problem));
    },
  };
}
