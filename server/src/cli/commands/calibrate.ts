import type { Command } from 'commander';
import {
  type BlockScores,
  calibrate,
  type Calibration,
  type CheckCalibration,
  type Estimate,
  type HookCalibration,
} from '../../calibration/index.ts';
import { calibrationText } from '../calibration-text.ts';
import { interruptibly } from '../interrupt.ts';
import { printJson } from '../output.ts';
import { withProgress } from '../progress.ts';

export function addCalibrateCommand(program: Command): void {
  program
    .command('calibrate')
    .description('measure how often checks, or the hook, get samples with a known outcome wrong')
    .argument('<samples>', 'a JSON or JSON Lines file')
    .option('--root <folder>', 'where the checks run, or the project whose hook config applies')
    .option('--unconfined', 'where there is no sandbox, run controls in a plain copy, with your rights')
    .option('--json', 'print the report as JSON')
    .action((path: string, { json, ...flags }: { root?: string; unconfined?: boolean; json?: boolean }) =>
      interruptibly(async (signal) => {
        const calibration = await withProgress(signal, (options) => calibrate(path, { ...options, ...flags }));
        if (json) printJson(calibrationJson(calibration));
        else process.stdout.write(calibrationText(calibration));
        return calibration.distrust.length === 0 ? 0 : 2;
      }),
    );
}

function calibrationJson(calibration: Calibration): object {
  const { truePositives, falsePositives, falseNegatives, trueNegatives } = calibration.confusion;
  return {
    ...(calibration.kind === 'checks' ? checkFigures(calibration) : hookFigures(calibration)),
    kind: calibration.kind,
    confusion: {
      true_positives: truePositives,
      false_positives: falsePositives,
      false_negatives: falseNegatives,
      true_negatives: trueNegatives,
    },
    reasons: calibration.distrust,
    warnings: calibration.warnings,
    wrong_samples: calibration.wrong,
  };
}

/** Up to `verdict`, these are the Python tool's keys in its order. */
function checkFigures(calibration: CheckCalibration): object {
  const { falsePositiveRate, falseNegativeRate, constantRate, accuracy } = calibration;
  return {
    n: calibration.graded,
    brier_score: calibration.brier,
    ece: calibration.ece,
    false_positive_rate: falsePositiveRate.value,
    false_negative_rate: falseNegativeRate.value,
    known_pass_count: falseNegativeRate.total,
    known_fail_count: falsePositiveRate.total,
    low_sample: calibration.lowSample,
    constant_rate: constantRate.value,
    constant_count: constantRate.count,
    accuracy: accuracy.value,
    unverified: calibration.unverified.length,
    bins: calibration.bins.map(({ index, low, high, count, meanConfidence, observedPassRate, gap }) => ({
      bin: index,
      lo: low,
      hi: high,
      count,
      mean_confidence: meanConfidence,
      observed_pass_rate: observedPassRate,
      gap,
    })),
    verdict: verdictOn(calibration),
    intervals: {
      false_positive_rate: falsePositiveRate.interval,
      false_negative_rate: falseNegativeRate.interval,
      constant_rate: constantRate.interval,
      accuracy: accuracy.interval,
    },
    constant_samples: calibration.constant,
    unverified_samples: calibration.unverified,
  };
}

function hookFigures(calibration: HookCalibration): object {
  const { falsePositiveRate, accuracy } = calibration;
  return {
    n: calibration.graded,
    ...withIntervals({ ...scoresOf(calibration), false_positive_rate: falsePositiveRate, accuracy }),
    blocking_everything: withIntervals(scoresOf(calibration.blockingEverything)),
    low_sample: calibration.lowSample,
    unlabelled: calibration.unlabelled,
    verdict: verdictOn(calibration),
  };
}

function scoresOf({ precision, recall, f1 }: BlockScores): Record<string, Estimate> {
  return { precision, recall, f1 };
}

function withIntervals(estimates: Record<string, Estimate>): object {
  const pick = (field: keyof Estimate) =>
    Object.fromEntries(Object.entries(estimates).map(([name, estimate]) => [name, estimate[field]]));
  return { ...pick('value'), intervals: pick('interval') };
}

function verdictOn({ distrust }: Calibration): string {
  return distrust.length === 0 ? 'ok' : 'untrustworthy';
}
