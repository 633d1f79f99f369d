import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { HookDiagnosis, HookFinding } from '../../../server/src/lsp/protocol.ts';
import { quietly, withProgress } from '../messages.ts';
import { banner, html, type Html, section } from '../pages/html.ts';
import type { Page, PageControls } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { chooseFolder } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import { installCommandFor } from './agents.ts';
import { linkedProse } from './file-links.ts';
import type { HookWatch } from './hook-watch.ts';

/** The doctor's page, which follows the hook for as long as it is open. */
export class Doctor implements vscode.Disposable {
  private shown: { readonly folder: vscode.WorkspaceFolder; readonly diagnosis: HookDiagnosis } | undefined;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly page: Page,
    private readonly hook: HookWatch,
  ) {
    this.listener = hook.onDidChange(() => {
      if (page.isOpen && this.shown) void quietly(this.redraw(this.shown.folder));
    });
  }

  async open(given?: vscode.WorkspaceFolder): Promise<void> {
    requireTrust('The doctor', "runs the project's copy of the hook");
    const folder = given ?? (await chooseFolder('Check the hook of which project?'));
    const diagnosis = await withProgress('Checking the hook', ({ token }) => this.diagnose(folder, token));
    this.page.show('Doctor', () => html`<output id="output"></output>`);
    this.draw(folder, diagnosis);
  }

  dispose(): void {
    this.listener.dispose();
  }

  private diagnose({ uri }: vscode.WorkspaceFolder, token?: vscode.CancellationToken): Promise<HookDiagnosis> {
    return this.server.request('truthgate/doctor', { folder: uri.fsPath, mayRun: true }, { token });
  }

  private async redraw(folder: vscode.WorkspaceFolder): Promise<void> {
    const watched = this.hook.folder === folder.uri.fsPath ? this.hook.state : undefined;
    const diagnosis = watched ?? (await this.diagnose(folder));
    if (folder === this.shown?.folder && !isDeepStrictEqual(diagnosis, this.shown.diagnosis))
      this.draw(folder, diagnosis);
  }

  private draw(folder: vscode.WorkspaceFolder, diagnosis: HookDiagnosis): void {
    this.shown = { folder, diagnosis };
    const install = () => vscode.commands.executeCommand(`truthgate.${installCommandFor(diagnosis)}`);
    const installHelps = diagnosis.findings.some(({ isFixedByInstall }) => isFixedByInstall);
    this.page.showOutput(
      ({ link }) =>
        html`<h1>The hook in ${folder.name}</h1>
          <p>
            ${link('Check again', () => this.open(folder), 'again')}
            ${installHelps && html`· ${link('Install or update', install, 'install')}`}
          </p>
          ${report(diagnosis, folder, link)}`,
    );
  }
}

function report({ findings }: HookDiagnosis, { uri }: vscode.WorkspaceFolder, link: PageControls['link']): Html {
  const at = (wanted: HookFinding['level']) =>
    findings.filter(({ level }) => level === wanted).map(({ message }) => linkedProse(message, uri.fsPath, link));
  const [errors, warnings] = [at('error'), at('warning')];
  return html`${errors.length > 0 && banner('bad', 'The hook is not protecting you as it should', errors)}
  ${warnings.length > 0 && banner('doubtful', 'Worth a look', warnings)}
  ${errors.length + warnings.length === 0 && banner('good', 'Nothing is wrong')} ${section('In order', at('ok'))}`;
}
