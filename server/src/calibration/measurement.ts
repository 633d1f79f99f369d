import { plural } from '../system/index.ts';
import type { Measurement, SampleResult } from './results.ts';
import { confusionOf, type Prediction, rateOf } from './statistics.ts';

export interface Graded extends Prediction {
  readonly result: SampleResult;
}

const FEWEST_SAMPLES = 3;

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
