import { dirname } from 'node:path';
import * as vscode from 'vscode';
import type { Calibration } from '../../../server/src/lsp/protocol.ts';
import type { Consent } from '../gate/consent.ts';
import { messageOf, withProgress } from '../messages.ts';
import { banner, html, prose } from '../pages/html.ts';
import type { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { openFile, saveEditedFiles } from '../workspace/files.ts';
import { projectOf, withRelativePaths } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import { chooseRoot, chooseSamples, folderName } from './choices.ts';
import { SampleProblems } from './problems.ts';
import { figuresOf, verdictOn } from './report.ts';

interface Measured {
  readonly samples: vscode.Uri;
  readonly calibration: Calibration;
}

/** Runs Calibrate, and draws its latest figures. */
export class Calibrator implements vscode.Disposable {
  private readonly problems: SampleProblems;
  private shown: Measured | undefined;

  constructor(
    private readonly server: Server,
    private readonly consent: Consent,
    private readonly page: Page,
  ) {
    this.problems = new SampleProblems(server);
  }

  async calibrate(given?: vscode.Uri, root?: string): Promise<Calibration> {
    requireTrust('Calibrate', 'runs the commands in the samples');
    const samples = given ?? (await chooseSamples());
    try {
      const calibration = await this.measure(samples, root);
      this.shown = { samples, calibration };
      this.page.show('Calibration', () => html`<output id="output"></output>`);
      this.draw(this.shown);
      return calibration;
    } catch (error) {
      if (error instanceof vscode.CancellationError) throw error;
      const fault = withRelativePaths(messageOf(error), projectOf(samples));
      if (this.shown?.samples.fsPath === samples.fsPath) this.draw(this.shown, fault);
      throw new Error(fault, { cause: error });
    }
  }

  dispose(): void {
    this.problems.dispose();
  }

  private async measure(samples: vscode.Uri, given: string | undefined): Promise<Calibration> {
    const [path, folder] = [samples.fsPath, projectOf(samples)];
    await saveEditedFiles();
    const { kind, mistakes } = await this.problems.examine(samples);
    const [first] = mistakes;
    if (first) {
      await openFile(path, first.line, this.page.isVisible ? this.page.otherColumn : undefined);
      await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
      const count = mistakes.length === 1 ? 'a mistake' : `${mistakes.length} mistakes`;
      throw new Error(`${vscode.workspace.asRelativePath(samples)} has ${count}, listed in Problems.`);
    }
    // Samples that are kept in a folder such as test/ can be about that folder, or about the whole project.
    const root = kind === 'checks' && dirname(path) !== folder ? (given ?? (await chooseRoot(samples))) : given;
    return withProgress('Calibrating', (options) =>
      this.server.request('truthgate/calibrate', { path, folder, root, unconfined: this.consent.isGiven }, options),
    );
  }

  /** `fault` is why a later run gave no figures. */
  private draw({ samples, calibration }: Measured, fault?: string): void {
    const open = (line?: number) => openFile(samples.fsPath, line, this.page.otherColumn);
    const root = calibration.kind === 'checks' ? calibration.root : undefined;
    this.page.showOutput(
      ({ link }) =>
        html`<h1>Calibration of ${calibration.kind === 'hook' ? 'the hook' : 'checks'}</h1>
          <p>
            ${link(vscode.workspace.asRelativePath(samples), () => open())}
            ${root !== undefined && html`ran in <code>${folderName(root)}</code>`} ·
            ${link('Run again', () => this.calibrate(samples, root))}
            ${root !== undefined && html`· ${link('Run in another folder', async () => this.calibrate(samples, await chooseRoot(samples)))}`}
          </p>
          ${fault === undefined ? verdictOn(calibration) : banner('bad', 'The last run failed. These figures are from an earlier one', [prose(fault)])}
          <div class="${fault !== undefined && 'outdated'}">
            ${figuresOf(calibration, ({ name, line }) => link(name, () => open(line)))}
          </div>`,
    );
  }
}
