import { plural } from '../system/index.ts';
import type { BlockScores, ConfidenceBin, Confusion, Estimate, Measurement, Rate, SampleResult } from './results.ts';

/** What was predicted for one sample, beside what is known to be so. */
export interface Prediction {
  readonly predicted: boolean;
  readonly known: boolean;
}

export interface Graded extends Prediction {
  readonly result: SampleResult;
}

const Z_95 = 1.959963984540054;
const BIN_COUNT = 10;

const FEWEST_SAMPLES = 3;

/** A share with its Wilson interval, which, unlike the normal approximation, has a width at 0 of 5. */
export function rateOf(count: number, total: number): Rate {
  if (total === 0) return { count, total, value: null, interval: null };
  const squared = Z_95 ** 2;
  const centre = (count + squared / 2) / (total + squared);
  const margin = (Z_95 * Math.sqrt((count * (total - count)) / total + squared / 4)) / (total + squared);
  const interval = { low: count === 0 ? 0 : centre - margin, high: count === total ? 1 : centre + margin };
  return { count, total, value: count / total, interval };
}

export function confusionOf(predictions: readonly Prediction[]): Confusion {
  const count = (predicted: boolean, known: boolean) =>
    predictions.filter((one) => one.predicted === predicted && one.known === known).length;
  return {
    truePositives: count(true, true),
    falsePositives: count(true, false),
    falseNegatives: count(false, true),
    trueNegatives: count(false, false),
  };
}

export function blockScores({ truePositives, falsePositives, falseNegatives }: Confusion): BlockScores {
  return {
    precision: rateOf(truePositives, truePositives + falsePositives),
    recall: rateOf(truePositives, truePositives + falseNegatives),
    f1: f1Of(rateOf(truePositives, truePositives + falsePositives + falseNegatives)),
  };
}

/** F1 is not a proportion, but it rises with the Jaccard index J, which is: F1 = 2J / (1 + J). So J's interval converts. */
function f1Of({ value, interval }: Rate): Estimate {
  if (value === null || interval === null) return { value: null, interval: null };
  const toF1 = (jaccard: number) => (2 * jaccard) / (1 + jaccard);
  return { value: toF1(value), interval: { low: toF1(interval.low), high: toF1(interval.high) } };
}

/** A verdict has confidence 0 or 1, so only the first and last of the ten bins can be occupied. */
export function confidenceBins(predictions: readonly Prediction[]): ConfidenceBin[] {
  return [0, 1].flatMap((confidence) => {
    const members = predictions.filter(({ predicted }) => Number(predicted) === confidence);
    if (members.length === 0) return [];
    const index = confidence * (BIN_COUNT - 1);
    const observedPassRate = members.filter(({ known }) => known).length / members.length;
    return {
      index,
      low: index / BIN_COUNT,
      high: (index + 1) / BIN_COUNT,
      count: members.length,
      meanConfidence: confidence,
      observedPassRate,
      gap: Number(fixed(Math.abs(confidence - observedPassRate), 6)),
    };
  });
}

export function expectedCalibrationError(bins: readonly ConfidenceBin[], total: number): number {
  return bins.reduce((sum, { gap, count }) => sum + (gap * count) / total, 0);
}

/** Like `toFixed`, but an exact tie goes to the even digit, as in Python. Only an odd multiple of 2^-(places+1) is one. */
export function fixed(value: number, places: number): string {
  const isTie = (value * 2 ** (places + 1)) % 2 === 1;
  const scaled = value * 10 ** places;
  return (isTie ? (2 * Math.round(scaled / 2)) / 10 ** places : value).toFixed(places);
}

/** The figures that checks and the hook have in common. One wrong verdict is enough for distrust. */
export function measure(path: string, graded: readonly Graded[]): Measurement {
  const confusion = confusionOf(graded);
  const wrong = graded.filter(({ predicted, known }) => predicted !== known).map(({ result }) => result);
  const lowSample = graded.length < FEWEST_SAMPLES;
  const isOneSided = graded.every(({ known }) => known === graded[0]?.known);
  return {
    path,
    graded: graded.length,
    lowSample,
    confusion,
    accuracy: rateOf(graded.length - wrong.length, graded.length),
    falsePositiveRate: rateOf(confusion.falsePositives, confusion.falsePositives + confusion.trueNegatives),
    wrong,
    distrust: wrong.length > 0 ? [`${wrong.length} of ${plural(graded.length, 'sample')} got the wrong verdict`] : [],
    warnings: [
      ...(lowSample ? [`LOW SAMPLE: figures from ${plural(graded.length, 'sample')} say next to nothing.`] : []),
      ...(isOneSided ? ['Every graded sample has the same known outcome, so one kind of error was not measured.'] : []),
    ],
  };
}
