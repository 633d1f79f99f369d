import * as vscode from 'vscode';
import type { AgentFinding } from '../../../server/src/lsp/protocol.ts';
import { withProgress } from '../messages.ts';
import { banner, html, type Html, prose, section } from '../pages/html.ts';
import type { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { chooseFolder, withRelativePaths } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import { installCommandFor } from './agents.ts';

export async function doctor(server: Server, page: Page, given?: vscode.WorkspaceFolder): Promise<void> {
  requireTrust('The doctor', "runs the project's copy of the hook");
  const folder = given ?? (await chooseFolder('Check the hook of which project?'));
  const findings = await withProgress('Checking the hook', ({ token }) =>
    server.request('truthgate/doctor', { folder: folder.uri.fsPath }, { token }),
  );
  page.show(
    'Doctor',
    ({ link }) =>
      html`<h1>The hook in ${folder.name}</h1>
        <p>
          ${link('Check again', () => doctor(server, page, folder))} ·
          ${link('Install or update', () => install(server, folder))}
        </p>
        ${diagnosis(findings, folder)}`,
  );
}

async function install(server: Server, { uri }: vscode.WorkspaceFolder): Promise<void> {
  const state = await server.request('truthgate/hookState', { folder: uri.fsPath });
  await vscode.commands.executeCommand(`truthgate.${installCommandFor(state)}`);
}

function diagnosis(findings: readonly AgentFinding[], { uri }: vscode.WorkspaceFolder): Html {
  const at = (wanted: AgentFinding['level']) =>
    findings
      .filter(({ level }) => level === wanted)
      .map(({ message }) => prose(withRelativePaths(message, uri.fsPath)));
  const [errors, warnings] = [at('error'), at('warning')];
  return html`${errors.length > 0 && banner('bad', 'The hook is not protecting you as it should', errors)}
  ${warnings.length > 0 && banner('doubtful', 'Worth a look', warnings)}
  ${errors.length + warnings.length === 0 && banner('good', 'Nothing is wrong')} ${section('In order', at('ok'))}`;
}
