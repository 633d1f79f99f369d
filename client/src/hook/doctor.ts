import * as vscode from 'vscode';
import type { HookDiagnosis, HookFinding } from '../../../server/src/lsp/protocol.ts';
import { withProgress } from '../messages.ts';
import { banner, html, type Html, section } from '../pages/html.ts';
import type { Page, PageControls } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { chooseFolder } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import { installCommandFor } from './agents.ts';
import { linkedProse } from './file-links.ts';

export async function doctor(server: Server, page: Page, given?: vscode.WorkspaceFolder): Promise<void> {
  requireTrust('The doctor', "runs the project's copy of the hook");
  const folder = given ?? (await chooseFolder('Check the hook of which project?'));
  const diagnosis = await withProgress('Checking the hook', ({ token }) =>
    server.request('truthgate/doctor', { folder: folder.uri.fsPath, mayRun: true }, { token }),
  );
  const install = async () => {
    await vscode.commands.executeCommand(`truthgate.${installCommandFor(diagnosis)}`);
    await doctor(server, page, folder);
  };
  const installHelps = diagnosis.findings.some(({ isFixedByInstall }) => isFixedByInstall);
  page.show(
    'Doctor',
    ({ link }) =>
      html`<h1>The hook in ${folder.name}</h1>
        <p>
          ${link('Check again', () => doctor(server, page, folder))}
          ${installHelps && html`· ${link('Install or update', install)}`}
        </p>
        ${report(diagnosis, folder, link)}`,
  );
}

function report({ findings }: HookDiagnosis, { uri }: vscode.WorkspaceFolder, link: PageControls['link']): Html {
  const at = (wanted: HookFinding['level']) =>
    findings.filter(({ level }) => level === wanted).map(({ message }) => linkedProse(message, uri.fsPath, link));
  const [errors, warnings] = [at('error'), at('warning')];
  return html`${errors.length > 0 && banner('bad', 'The hook is not protecting you as it should', errors)}
  ${warnings.length > 0 && banner('doubtful', 'Worth a look', warnings)}
  ${errors.length + warnings.length === 0 && banner('good', 'Nothing is wrong')} ${section('In order', at('ok'))}`;
}
