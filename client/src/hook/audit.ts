import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Audit, AuditFinding } from '../../../server/src/lsp/protocol.ts';
import { messageOf, notify, reportingErrors, withProgress } from '../messages.ts';
import { banner, html, type Html, prose, section } from '../pages/html.ts';
import type { Page, PageControls } from '../pages/page.ts';
import { rateTable } from '../pages/rates.ts';
import type { Server } from '../server.ts';
import { answered } from '../workspace/choices.ts';
import { openFile } from '../workspace/files.ts';
import { chooseFolder } from '../workspace/folders.ts';
import { linkedProse } from './file-links.ts';

const MOST_FINDINGS = 500;

export async function audit(server: Server, page: Page): Promise<void> {
  await auditPaths(server, page, await chooseFolder("Audit which project's sessions?"), []);
}

/** With no paths, those of the project's own transcripts. */
async function auditPaths(server: Server, page: Page, folder: vscode.WorkspaceFolder, paths: string[]): Promise<void> {
  // On Windows and Linux a dialog takes either files or folders.
  const browse = (options: vscode.OpenDialogOptions) => () =>
    reportingErrors(async () => {
      const chosen = answered(await vscode.window.showOpenDialog({ title: 'Audit', canSelectMany: true, ...options }));
      await auditPaths(
        server,
        page,
        folder,
        chosen.map(({ fsPath }) => fsPath),
      );
    });
  const others = {
    'Choose Transcripts…': browse({ filters: { Transcripts: ['jsonl', 'json'] } }),
    'Choose a Folder…': browse({ canSelectFiles: false, canSelectFolders: true }),
  };
  try {
    const result = await withProgress('Auditing', (options) =>
      server.request('truthgate/audit', { folder: folder.uri.fsPath, paths }, options),
    );
    const subject = paths.length > 0 ? paths.map((path) => basename(path)).join(', ') : folder.name;
    page.show(
      'Audit',
      ({ link }) =>
        html`<h1>Audit of ${subject}</h1>
          <p>
            ${Object.entries(others).map(([label, action], index) => html`${index > 0 && ' · '}${link(label, action)}`)}
          </p>
          ${auditReport(result, folder, link, page)}`,
    );
  } catch (error) {
    if (error instanceof vscode.CancellationError) throw error;
    notify('warning', `Nothing was audited: ${messageOf(error)}`, others);
  }
}

function auditReport(result: Audit, { uri }: vscode.WorkspaceFolder, link: PageControls['link'], page: Page): Html {
  const { transcripts, unread, closeouts, toolCalls, findings, problems, notes } = result;
  const linkTo = ({ transcript, line }: AuditFinding) =>
    link('Open transcript', () => openFile(transcript, line, page.otherColumn));
  const faults = problems.map((problem) => linkedProse(problem, uri.fsPath, link));
  const newest = findings.toSorted((a, b) => (b.timestamp ?? '').localeCompare(a.timestamp ?? ''));
  const describe = (finding: AuditFinding) =>
    html`<strong>${finding.rules.join(', ')}</strong>
      <span class="muted">
        ${finding.outcome === 'warn' && 'warning · '}
        ${finding.timestamp !== null && `${new Date(finding.timestamp).toLocaleString(vscode.env.language)} · `}
      </span>
      ${linkTo(finding)}
      <p>${prose(finding.reason)}</p>
      <pre>${finding.text}</pre>`;

  return html`<p class="muted">
      What the hook would have done in past sessions. Transcripts read in full: ${transcripts} of
      ${transcripts + unread}.
    </p>
    ${faults.length > 0 && banner('doubtful', 'Not everything could be judged', faults)}
    ${rateTable([
      { name: 'Closing messages', meaning: 'Would have been blocked', rate: closeouts },
      { name: 'Commands and writes', meaning: 'Would have been stopped', rate: toolCalls },
    ])}
    ${notes.map((note) => html`<p class="muted">${note}</p>`)}
    ${section('Findings, newest first', newest.slice(0, MOST_FINDINGS).map(describe))}
    ${
      findings.length > MOST_FINDINGS &&
      html`<p class="muted">These are the newest ${MOST_FINDINGS} of ${findings.length}.</p>`
    }`;
}
