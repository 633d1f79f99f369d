import * as vscode from 'vscode';
import type { AllowPreview, LoggedBlock } from '../../../server/src/lsp/protocol.ts';
import { banner, html, type Html, prose, section } from '../pages/html.ts';
import type { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { openFile, saveIfEdited } from '../workspace/files.ts';
import { requireTrust } from '../workspace/trust.ts';

/** Shows the entries that would let a block's command pass. Only the page's button writes them. */
export async function allowBlock(server: Server, page: Page, block: LoggedBlock): Promise<void> {
  requireTrust('Allowing a command', 'changes what the hook stops');
  const shown = await server.request('truthgate/previewAllow', { block });
  const write = async () => {
    page.close();
    await saveIfEdited(shown.path);
    const { path, line } = await server.request('truthgate/allowBlock', { block, shown });
    await openFile(path, line);
  };
  const reach = shown.isUsers
    ? html`Only for you, and only in the project <code>${block.project}</code>.`
    : 'Only in this project, and in its clones if you commit the file.';
  page.show(
    'Allow a Command',
    ({ button }) =>
      html`<h1>Allow this command from now on</h1>
        <p class="muted">${reach} Nothing has been written yet.</p>
        <div class="row">${button('Allow', write)} ${button('Cancel', () => page.close(), 'secondary')}</div>
        ${shown.notes.length > 0 && banner('doubtful', 'Before you decide', shown.notes.map(prose))}
        ${section('What will run without asking', shown.commands.map(describe))}
        <p>
          The hook still stops it in another folder, or when the line gives it another host or input. It cannot see what
          is set outside the line, such as the current branch or kubectl context.
        </p>
        <h2>${vscode.workspace.asRelativePath(shown.path)} <span class="muted">Added at the end</span></h2>
        <pre class="added">${shown.added}</pre>`,
  );
}

function describe({ subject, folder, typed }: AllowPreview['commands'][number]): Html {
  const place = folder === '.' ? "the project's root folder" : html`the folder <code>${folder}</code>`;
  return typed === undefined
    ? html`<code>${subject}</code>, in ${place}.`
    : html`<code>${subject}</code>, only as part of this line, started in ${place}:
        <pre>${typed}</pre>`;
}
