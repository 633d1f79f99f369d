import { type CommandCheck, type ExitCode, startReceipt, type WrittenReceipt } from '../gate/index.ts';
import { millisecondsIn, plural, quote, SandboxError, UserError } from '../system/index.ts';
import { pathBetween } from './change/change.ts';
import { asOnBase, baseSource, type World } from './change/worlds.ts';
import { fileCheckOnBase } from './checks/on-base.ts';
import { checksToRun, runChecks } from './checks/run.ts';
import { type Experiments, openExperiments } from './experiments/experiments.ts';
import { judgesAmong } from './experiments/judges.ts';
import { decideRanges } from './outcomes/decide.ts';
import { resultOf } from './outcomes/wording.ts';
import { type Plan, type PlanOptions, planProof } from './plan.ts';
import { recordOfProof } from './record.ts';
import type { Proof, ProofCheck, ProveProgress, RangeResult } from './result.ts';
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
  const {
    env,
    signal,
    unconfined,
    onProgress,
    strict = false,
    cache = true,
    budgetMs = budgetMsOf(DEFAULT_BUDGET),
  } = options;
  const { root, packs } = project;
  const placed = <Found extends { file: string }>(found: Found) => ({
    ...found,
    file: pathBetween(root, found.file, top),
  });
  const inOrder = <Found extends { file: string; line: number }>(all: readonly Found[]) =>
    all.map(placed).sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
  const results = new Map<object, RangeResult>();
  const onStep = (step: string) => onProgress?.({ kind: 'step', step, done: results.size, total: ranges.length });
  const onDecided = (result: RangeResult, range: object) => {
    results.set(range, result);
    onProgress?.({ kind: 'decided', range: placed(result) });
    onStep('undoing and breaking the change');
  };
  onProgress?.({
    kind: 'planned',
    top,
    ranges: ranges.map(({ file, line, endLine }) => placed({ file, line, endLine })),
  });

  const toRun = checksToRun(specs.pairs, ({ line }) => waivers.standsAt({ file: specFile, line }));
  const real = await runChecks(toRun, plan.analyses, { root, env, signal, onStarted: onStep });
  const passes = real.results.every(({ verdict }) => verdict === 'verified');
  const experiments = await openExperiments(judgesAmong(real.commands), {
    project,
    base: base.commit,
    change,
    ranges,
    env,
    budgetMs,
    cache,
    unconfined,
    signal,
  });
  const run = async (check: CommandCheck, world: World) => {
    const ran = real.commands.find(({ analysis }) => analysis.check.run === check.run);
    const analysis = ran?.analysis ?? plan.analyses.find((one) => one.check.run === check.run);
    return (
      analysis &&
      experiments.runAsWritten(
        {
          output: '',
          durationMs: 0,
          ...ran,
          analysis: { ...analysis, check: { ...check, control: analysis.check.control } },
        },
        world,
      )
    );
  };

  try {
    onStep(passes ? 'undoing and breaking the change' : 'running the failed checks on the base');
    const read = passes ? (world: World) => readFirst(experiments, world) : undefined;
    const [tests, harness, checks] = await Promise.all([
      judgeTests(change.files, ranges, read, packs),
      judgeHarness({ specs, specFile, files: change.files, project, run }),
      Promise.all(
        real.results.map(async (result): Promise<ProofCheck> => {
          const check = toRun[result.index];
          if (result.verdict === 'verified' || !check) return result;
          if (check.type !== 'command')
            return { ...result, onBase: await fileCheckOnBase(check, asOnBase(change.files), root, env) };
          const ending = (await run(check, asOnBase(change.files)))?.ending;
          return { ...result, onBase: ending === undefined ? 'unknown' : ending === 'passed' ? 'passes' : 'fails' };
        }),
      ),
      passes && decideRanges(ranges, { baseSource: baseSource(change.files), experiments, budgetMs, onDecided }),
    ]);
    for (const range of passes ? [] : ranges) {
      onDecided(
        resultOf(range, { outcome: 'inconclusive', reason: 'checks', detail: 'the checks must pass first' }),
        range,
      );
    }
    const unread = change.files.filter(
      ({ role, unreadable, path }) =>
        role === 'source' && unreadable && !waivers.excusesLines({ file: path, line: 1, endLine: 1 }),
    );
    for (const file of unread) {
      onDecided(
        {
          file: file.path,
          line: 1,
          endLine: 1,
          outcome: 'inconclusive',
          reason: 'no_parser',
          detail: `it cannot be read: ${file.unreadable ?? ''}`,
        },
        file,
      );
    }

    // The arms of a conditional expression share its line, and one word is enough where they agree with it.
    const decided = [...ranges, ...unread].flatMap((range) => results.get(range) ?? []);
    const said = new Set<string>();
    const changes = inOrder(
      decided.filter(
        ({ file, line, endLine, outcome }) => said.size < said.add([file, line, endLine, outcome].join()).size,
      ),
    );
    const weakened = inOrder(
      [...judgeSpec(specs, specFile), ...harness, ...tests.weakened].filter(
        (found) => !waivers.excusesWeakening(found),
      ),
    );
    const { remembered } = experiments.runner.counts;
    const recalled =
      remembered > 0 ? [`${plural(remembered, 'run')} came from an earlier proof of the same change.`] : [];
    return {
      top,
      base: base.commit,
      baseName: base.name,
      checks,
      changes,
      weakened,
      changedExpectations: inOrder(tests.changedExpectations),
      waivers: inOrder(waivers.added),
      notes: [...plan.notes, ...recalled],
      needsConsent: passes && experiments.needsConsent && ranges.length > 0,
      strict,
      exitCode: exitCodeOf({ checks, changes, weakened, strict }),
    };
  } catch (error) {
    throw error instanceof SandboxError ? new UserError(`no experiment could be run: ${error.message}`) : error;
  } finally {
    await experiments.close();
  }
}

/** The changed tests are among the related ones, so those answer for them wherever they can run. */
async function readFirst({ first, whole }: Experiments, world: World) {
  return (await first.read(world)) ?? whole.read(world);
}

function exitCodeOf({
  checks,
  changes,
  weakened,
  strict,
}: Pick<Proof, 'checks' | 'changes' | 'weakened' | 'strict'>): ExitCode {
  const has = (outcome: string) => changes.some((range) => range.outcome === outcome);
  if (weakened.length > 0 || has('unnoticed')) return 4;
  if (checks.some(({ verdict }) => verdict === 'failed')) return 2;
  const ranNothing =
    changes.length > 0 &&
    changes.every(({ reason }) => reason === 'checks' || reason === 'budget' || reason === 'flaky');
  if (ranNothing || checks.some(({ verdict }) => verdict === 'unverified')) return 3;
  if (strict && changes.length > 0 && !has('pinned')) return 4;
  return strict && has('inconclusive') ? 3 : 0;
}
