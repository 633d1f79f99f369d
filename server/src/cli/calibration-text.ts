import type { Calibration, CheckCalibration, HookCalibration, SampleResult } from '../calibration/index.ts';
import { plural, printable, shorten, VERSION } from '../system/index.ts';
import { describeRate, describeScore, percent, row, score } from './figures.ts';
import { colours } from './output.ts';

const DETAIL_LIMIT = 300;

export function calibrationText(calibration: Calibration): string {
  const { path, distrust, warnings, wrong } = calibration;
  const ofChecks = calibration.kind === 'checks';
  const sections = [
    distrust.length > 0 ? [`${colours.red(colours.bold('UNTRUSTWORTHY'))}: ${distrust.join('; ')}`] : [],
    [
      `truthgate ${VERSION} calibration`,
      `samples: ${printable(path)} (${calibration.graded} graded)`,
      ...(ofChecks ? [`root: ${printable(calibration.root)}`] : []),
    ],
    ofChecks ? checkRows(calibration) : hookRows(calibration),
    warnings.map((warning) => colours.yellow(`! ${printable(warning)}`)),
    listSamples('wrong sample', wrong, path),
    ofChecks ? listSamples('constant check', calibration.constant, path) : [],
    ofChecks ? listSamples('unverified sample', calibration.unverified, path) : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

function checkRows(calibration: CheckCalibration): string[] {
  return [
    row('Brier score', score(calibration.brier)),
    row('ECE', score(calibration.ece)),
    row('False positive', describeRate(calibration.falsePositiveRate, 'known failures passed')),
    row('False negative', describeRate(calibration.falseNegativeRate, 'known passes failed')),
    row('Constant checks', describeRate(calibration.constantRate, 'cannot fail')),
    row('Accuracy', describeRate(calibration.accuracy)),
  ];
}

function hookRows(calibration: HookCalibration): string[] {
  const { precision, recall, f1 } = calibration.blockingEverything;
  const baseline = `precision ${percent(precision.value)}, recall ${percent(recall.value)}, F1 ${score(f1.value)}`;
  return [
    row('Precision', describeRate(calibration.precision, 'blocks were deserved')),
    row('Recall', describeRate(calibration.recall, 'bad samples were blocked')),
    row('F1', describeScore(calibration.f1)),
    row('False blocks', describeRate(calibration.falsePositiveRate, 'good samples were blocked')),
    row('Accuracy', describeRate(calibration.accuracy)),
    row('Block everything', baseline),
  ];
}

function listSamples(noun: string, samples: readonly SampleResult[], path: string): string[] {
  if (samples.length === 0) return [];
  const lines = samples.flatMap(({ name, line, expected, got, detail }) => [
    `  ${path}:${line}: ${name}: expected ${expected}, got ${got}`,
    `    ${shorten(detail, DETAIL_LIMIT)}`,
  ]);
  return [`${plural(samples.length, noun)}:`, ...lines.map(printable)];
}
