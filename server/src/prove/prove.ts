import { startReceipt, type WrittenReceipt } from '../gate/index.ts';
import { millisecondsIn, plural, quote, SandboxError, UserError } from '../system/index.ts';
import { asOnBase, baseSource } from './change/worlds.ts';
import { withBaseResults } from './checks/on-base.ts';
import { checksToRun, runChecks } from './checks/run.ts';
import { openExperiments } from './experiments/experiments.ts';
import { Findings } from './findings.ts';
import { decideRanges } from './outcomes/decide.ts';
import { type Plan, type PlanOptions, planProof } from './plan.ts';
import { recordOfProof } from './record.ts';
import type { Proof, ProveProgress } from './result.ts';
import { exitCodeOf } from './summary.ts';
import { judgeHarness } from './weakening/harness.ts';
import { judgeSpec } from './weakening/spec.ts';
import { judgeTests } from './weakening/tests.ts';

export interface ProveOptions extends PlanOptions {
  /** For the experiments. The checks' own run comes on top. */
  readonly budgetMs?: number;
  readonly strict?: boolean;
  /** The user's consent to run experiments in a plain copy where there is no sandbox. */
  readonly unconfined?: boolean;
  /** Whether runs are recalled from an earlier proof of the same change. */
  readonly cache?: boolean;
  readonly onProgress?: (progress: ProveProgress) => void;
}

export const DEFAULT_BUDGET = '5m';

/** A bare number is seconds. */
export function budgetMsOf(text: string): number {
  const length = millisecondsIn(/^\s*[\d.]+\s*$/.test(text) ? `${text}s` : text);
  if (length === undefined) throw new UserError(`${quote(text)} is no budget. Write one like 90s, 5m or 1h.`);
  return length;
}

/** A faulty spec, a change that cannot be found and a receipt that cannot be written are UserErrors. */
export async function runProve(
  specPath: string,
  options: ProveOptions,
): Promise<{ proof: Proof; receipt?: WrittenReceipt }> {
  const plan = await planProof(specPath, options);
  const writeReceipt = await startReceipt(plan.specs, options);
  const proof = await prove(plan, options);
  return { proof, receipt: await writeReceipt?.(recordOfProof(specPath, proof)) };
}

async function prove(plan: Plan, options: ProveOptions): Promise<Proof> {
  const { top, base, specs, specFile, project, change, ranges, waivers } = plan;
  const { env, signal, strict = false, budgetMs = budgetMsOf(DEFAULT_BUDGET) } = options;
  const { files } = change;
  const findings = new Findings(plan, options.onProgress);

  const toRun = checksToRun(specs.pairs, ({ line }) => waivers.standsAt({ file: specFile, line }));
  const onStarted = (name: string) => findings.step(`running ${quote(name)}`);
  const real = await runChecks(toRun, plan.analyses, { root: project.root, env, signal, onStarted });
  const passes = real.results.every(({ verdict }) => verdict === 'verified');
  findings.step(passes ? 'undoing and breaking the change' : 'running the failed checks on the base');

  const experiments = await openExperiments(real.commands, plan, { ...options, budgetMs });
  try {
    const run = experiments.runAsWritten;
    const [tests, harness, checks] = await Promise.all([
      judgeTests(files, ranges, project, passes ? experiments : undefined),
      judgeHarness({ specs, specFile, files, project, run }),
      withBaseResults(real.results, toRun, { base: asOnBase(files), root: project.root, env, run }),
      passes &&
        decideRanges(ranges, { baseSource: baseSource(files), experiments, budgetMs, onDecided: findings.decide }),
    ]);
    const changes = findings.close();
    const found = [...judgeSpec(specs, specFile), ...harness, ...tests.weakened];
    const weakened = findings.inOrder(found.filter((one) => !waivers.excusesWeakening(one)));
    const { remembered } = experiments.runner.counts;
    const notes = [
      passes && tests.isOnlyRead && 'Some changed tests could not be run again, and were only read.',
      remembered > 0 && `${plural(remembered, 'run')} came from an earlier proof of the same change.`,
    ];
    return {
      top,
      base: base.commit,
      baseName: base.name,
      checks,
      changes,
      weakened,
      changedExpectations: findings.inOrder(tests.changedExpectations),
      waivers: findings.inOrder(waivers.added),
      notes: [...plan.notes, ...notes.filter((note) => note !== false)],
      needsConsent: passes && experiments.needsConsent && (ranges.length > 0 || tests.isOnlyRead),
      strict,
      exitCode: exitCodeOf({ checks, changes, weakened, strict }),
    };
  } catch (error) {
    throw error instanceof SandboxError ? new UserError(`no experiment could be run: ${error.message}`) : error;
  } finally {
    await experiments.close();
  }
}
