import type {
  Calibration,
  CheckCalibration,
  Confusion,
  HookCalibration,
  SampleResult,
} from '../../../server/src/lsp/protocol.ts';
import { banner, html, type Html, prose, section } from '../pages/html.ts';
import { percent, rateTable } from '../pages/rates.ts';

type LinkToSample = (sample: SampleResult) => Html;

const MATRIX_HEADINGS = {
  checks: { known: ['Should pass', 'Should fail'], got: ['Verified', 'Failed'] },
  hook: { known: ['Should block', 'Should allow'], got: ['Blocked', 'Allowed'] },
} as const;

export function figuresOf(calibration: Calibration, linkTo: LinkToSample): Html {
  const list = (title: string, samples: readonly SampleResult[]) =>
    section(
      title,
      samples.map(
        (sample) =>
          html`${linkTo(sample)} <span class="muted">expected ${sample.expected}, got ${sample.got}</span>
            <p>${prose(sample.detail)}</p>`,
      ),
    );
  const ofChecks = calibration.kind === 'checks';
  return html`${ofChecks ? checkRates(calibration) : hookRates(calibration)}
    <div class="columns">
      <div>
        <h2>Verdicts</h2>
        ${confusionMatrix(calibration.confusion, calibration.kind)}
      </div>
      <div>
        ${list('Wrong samples', calibration.wrong)} ${ofChecks && list('Constant checks', calibration.constant)}
        ${ofChecks && list('Unverified, and left out of every figure', calibration.unverified)}
      </div>
    </div>`;
}

export function verdictOn(calibration: Calibration): Html {
  const { distrust, warnings, graded } = calibration;
  const notes = warnings.map(prose);
  if (distrust.length > 0) return banner('bad', 'Not to be trusted', [...distrust.map(prose), ...notes]);
  return banner(notes.length > 0 ? 'doubtful' : 'good', `No wrong verdict in ${graded} graded`, notes);
}

function checkRates(calibration: CheckCalibration): Html {
  const { falsePositiveRate, falseNegativeRate, constantRate, accuracy, brier, ece } = calibration;
  return html`${rateTable([
      { name: 'False positives', meaning: 'Verified, but should fail', rate: falsePositiveRate },
      { name: 'False negatives', meaning: 'Failed, but should pass', rate: falseNegativeRate },
      { name: 'Constant checks', meaning: 'Pass whatever happens', rate: constantRate },
      { name: 'Accuracy', meaning: 'Right verdicts', rate: accuracy },
    ])}
    <p class="muted">Brier score ${brier.toFixed(4)} · expected calibration error ${ece.toFixed(4)} · 0 is best</p>`;
}

function hookRates({ precision, recall, f1, falsePositiveRate, blockingEverything }: HookCalibration): Html {
  return html`${rateTable([
      { name: 'Precision', meaning: 'Blocks that were right', rate: precision, baseline: blockingEverything.precision },
      { name: 'Recall', meaning: 'Faults that were caught', rate: recall, baseline: blockingEverything.recall },
      { name: 'F1', meaning: 'The two together', rate: f1, baseline: blockingEverything.f1 },
      { name: 'False blocks', meaning: 'Blocked, but should be allowed', rate: falsePositiveRate },
    ])}
    <p class="muted">
      The ticks mark a hook that blocks everything. Its F1 is ${percent(blockingEverything.f1.value)}.
    </p>`;
}

function confusionMatrix(confusion: Confusion, kind: Calibration['kind']): Html {
  const { known, got } = MATRIX_HEADINGS[kind];
  const cell = (count: number, tone: 'good' | 'bad') => html`<td class="${count > 0 && tone}">${count}</td>`;
  return html`<table class="matrix">
    <tr>
      <th></th>
      ${got.map((heading) => html`<th scope="col">${heading}</th>`)}
    </tr>
    <tr>
      <th scope="row">${known[0]}</th>
      ${cell(confusion.truePositives, 'good')} ${cell(confusion.falseNegatives, 'bad')}
    </tr>
    <tr>
      <th scope="row">${known[1]}</th>
      ${cell(confusion.falsePositives, 'bad')} ${cell(confusion.trueNegatives, 'good')}
    </tr>
  </table>`;
}
