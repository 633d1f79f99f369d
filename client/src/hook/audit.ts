import * as vscode from 'vscode';
import type { Audit, AuditFinding } from '../../../server/src/lsp/protocol.ts';
import { withProgress } from '../messages.ts';
import { banner, html, type Html, prose, section } from '../pages/html.ts';
import type { Page } from '../pages/page.ts';
import { rateTable } from '../pages/rates.ts';
import type { Server } from '../server.ts';
import { openFile } from '../workspace/files.ts';
import { chooseFolder } from '../workspace/folders.ts';

const MOST_FINDINGS = 500;

export async function audit(server: Server, page: Page): Promise<void> {
  const folder = await chooseFolder("Audit which project's sessions?");
  const result = await withProgress('Auditing', (options) =>
    server.request('truthgate/audit', { folder: folder.uri.fsPath }, options),
  );
  page.show('Audit', ({ link }) =>
    auditReport(folder, result, ({ transcript, line }) =>
      link('Open transcript', () => openFile(transcript, line, page.otherColumn)),
    ),
  );
}

function auditReport(folder: vscode.WorkspaceFolder, result: Audit, linkTo: (finding: AuditFinding) => Html): Html {
  const { transcripts, closeouts, toolCalls, findings, problems, notes } = result;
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

  return html`<h1>Audit of ${folder.name}</h1>
    <p class="muted">What the hook would have done in past sessions. Transcripts read: ${transcripts}.</p>
    ${problems.length > 0 && banner('doubtful', 'Not everything could be judged', problems.map(prose))}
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
