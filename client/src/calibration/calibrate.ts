import * as vscode from 'vscode';
import type { Calibration } from '../../../server/src/lsp/protocol.ts';
import type { Consent } from '../gate/consent.ts';
import { withProgress } from '../messages.ts';
import { html } from '../pages/html.ts';
import type { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { openFile, saveIfEdited } from '../workspace/files.ts';
import { projectOf } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import { calibrationReport } from './calibration-report.ts';
import { chooseSamples } from './samples-files.ts';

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
