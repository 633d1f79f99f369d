import { type CheckResult, verify, type VerifyProgress as GateProgress } from '../gate/index.ts';
import { plural, printable, UserError } from '../system/index.ts';
import type { CheckCalibration, Rate, SampleResult, WorkOptions } from './results.ts';
import type { CheckSample } from './samples.ts';
import { confidenceBins, expectedCalibrationError, type Graded, measure, rateOf } from './statistics.ts';

const MOST_CONSTANT = 0.25;
const MOST_UNVERIFIED = 0.5;

interface SampleRun {
  readonly sample: CheckSample;
  readonly result: CheckResult;
}

/** Runs each sample's check and its control in `root`, as verify would, and writes no receipt. */
export async function calibrateChecks(
  path: string,
  { samples, disabled }: { readonly samples: readonly CheckSample[]; readonly disabled: number },
  root: string,
  options: WorkOptions,
): Promise<CheckCalibration> {
  if (samples.length === 0) throw new UserError(`${path}: every check is disabled, so nothing can be graded.`);
  const runs = await runAll(samples, root, options);
  const unverified = runs.filter(({ result }) => result.verdict === 'unverified').map(describe);
  const constant = runs.filter(({ result }) => result.verdict === 'fail_constant').map(describe);
  const graded = runs.filter(({ result }) => result.verdict !== 'unverified').map(grade);
  if (graded.length === 0) {
    const cause = printable(unverified[0]?.detail ?? '');
    throw new UserError(
      `${path}: every sample is unverified, so nothing can be graded. The checks ran in ${root}. The first: ${cause}`,
    );
  }

  const measurement = measure(path, graded);
  const { truePositives, falseNegatives } = measurement.confusion;
  const bins = confidenceBins(graded);
  const constantRate = rateOf(constant.length, graded.length);
  return {
    kind: 'checks',
    ...measurement,
    root,
    // A verdict's confidence is 0 or 1, so each wrong one adds exactly 1 to the squared error.
    brier: measurement.wrong.length / graded.length,
    ece: expectedCalibrationError(bins, graded.length),
    bins,
    falseNegativeRate: rateOf(falseNegatives, truePositives + falseNegatives),
    constantRate,
    constant,
    unverified,
    distrust: [
      ...measurement.distrust,
      ...excess(constantRate, MOST_CONSTANT, 'cannot fail'),
      ...excess(rateOf(unverified.length, runs.length), MOST_UNVERIFIED, 'could not be run'),
    ],
    warnings: [...measurement.warnings, ...gapsIn(runs, unverified.length, disabled)],
  };
}

async function runAll(samples: readonly CheckSample[], root: string, options: WorkOptions): Promise<SampleRun[]> {
  const { env, signal, unconfined } = options;
  let done = 0;
  const onProgress = ({ kind, name }: GateProgress) => {
    if (kind === 'finished') done++;
    if (kind === 'started' || kind === 'control') options.onProgress?.({ done, total: samples.length, current: name });
  };
  const checks = samples.map(({ check }, index) => ({ ...check, index }));
  // A cached control would measure nothing.
  const { results } = await verify({ root, checks }, { env, signal, onProgress, unconfined, cache: false });
  return results.flatMap((result) => {
    const sample = samples[result.index];
    return sample ? { sample, result } : [];
  });
}

/** A constant check still passed, and is graded as a pass. */
function grade(run: SampleRun): Graded {
  return { predicted: run.result.evaluation.state === 'verified', known: run.sample.knownPass, result: describe(run) };
}

function describe({ sample: { name, line, knownPass }, result }: SampleRun): SampleResult {
  return { name, line, expected: knownPass ? 'pass' : 'fail', got: result.verdict, detail: result.detail };
}

function excess({ value, count, total }: Rate, most: number, meaning: string): string[] {
  if (value === null || value <= most) return [];
  return [`${count} of ${plural(total, 'check')} ${meaning}, which is more than ${most * 100}%`];
}

function gapsIn(runs: readonly SampleRun[], unverified: number, disabled: number): string[] {
  const undecided = runs.filter(
    ({ result: { verdict, control } }) =>
      verdict === 'verified' && ['inconclusive', 'skipped'].includes(control.outcome),
  ).length;
  const lacksSandbox = runs.find(({ result }) => result.control.needsConsent)?.result.control.detail;
  return [
    disabled > 0 && `Left out of every figure: ${plural(disabled, 'disabled check')}.`,
    unverified > 0 && `Left out of every figure: ${plural(unverified, 'unverified sample')}.`,
    undecided > 0 && `The constant rate may be too low: no control decided ${plural(undecided, 'passing check')}.`,
    lacksSandbox !== undefined && `A control did not run: ${lacksSandbox}.`,
  ].filter((warning) => warning !== false);
}
