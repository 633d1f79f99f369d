import * as vscode from 'vscode';
import type {
  Calibration,
  CheckCalibration,
  Confusion,
  HookCalibration,
  SampleResult,
} from '../../server/src/lsp/protocol.ts';
import type { Consent } from './gate/consent.ts';
import { withProgress } from './messages.ts';
import { banner, html, type Html, prose, section } from './pages/html.ts';
import type { Page } from './pages/page.ts';
import { percent, rateTable } from './pages/rates.ts';
import type { Server } from './server.ts';
import { answered, choose, fileLabel } from './workspace/choices.ts';
import { openFile, saveIfEdited } from './workspace/files.ts';
import { projectOf } from './workspace/folders.ts';
import { findOwnFiles } from './workspace/specs.ts';
import { requireTrust } from './workspace/trust.ts';

type LinkToSample = (sample: SampleResult) => Html;

const MATRIX_HEADINGS = {
  checks: { known: ['Should pass', 'Should fail'], got: ['Verified', 'Failed'] },
  hook: { known: ['Should block', 'Should allow'], got: ['Blocked', 'Allowed'] },
} as const;

export async function calibrate(
  server: Server,
  consent: Consent,
  page: Page,
  given?: vscode.Uri,
): Promise<Calibration> {
  requireTrust('Calibrate', 'runs the commands in the samples');
  const samples = given ?? (await chooseSamples());
  const path = samples.fsPath;
  await saveIfEdited(path);
  const calibration = await withProgress('Calibrating', (options) =>
    server.request('truthgate/calibrate', { path, folder: projectOf(samples), unconfined: consent.isGiven }, options),
  );

  page.show(
    'Calibration',
    ({ link }) =>
      html`<h1>Calibration of ${calibration.kind === 'hook' ? 'the hook' : 'checks'}</h1>
        <p>
          ${link(vscode.workspace.asRelativePath(samples), () => openFile(path, undefined, page.otherColumn))} ·
          ${link('Run again', () => calibrate(server, consent, page, samples))}
        </p>
        ${calibrationReport(calibration, ({ name, line }) => link(name, () => openFile(path, line, page.otherColumn)))}`,
  );
  return calibration;
}

/** Asks which samples file to use, with the one being edited first. */
async function chooseSamples(): Promise<vscode.Uri> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const found = await findOwnFiles('**/*{samples,calibration}*.{json,jsonl}');
  if (active && found.some(({ fsPath }) => fsPath === active.fsPath)) return active;

  const candidates = [...(active && /\.jsonl?$/.test(active.path) ? [active] : []), ...found.sort(byPath)];
  const choices = candidates.map((file) => ({ label: fileLabel(file), value: file }));
  const chosen = await choose<vscode.Uri | undefined>([...choices, { label: 'Browse…', value: undefined }], {
    title: 'Calibrate',
    placeHolder: 'A samples file: checks or hook events, each with its known outcome',
  });
  if (chosen) return chosen;
  const browsed = await vscode.window.showOpenDialog({ title: 'Calibrate', filters: { Samples: ['json', 'jsonl'] } });
  return answered(browsed?.[0]);
}

function byPath(a: vscode.Uri, b: vscode.Uri): number {
  return a.path.localeCompare(b.path);
}

function calibrationReport(calibration: Calibration, linkTo: LinkToSample): Html {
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
  return html`${verdict(calibration)} ${ofChecks ? checkRates(calibration) : hookRates(calibration)}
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

function verdict(calibration: Calibration): Html {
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
