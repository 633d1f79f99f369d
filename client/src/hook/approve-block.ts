import type { LoggedBlock } from '../../../server/src/lsp/protocol.ts';
import { notify } from '../messages.ts';
import { banner, html } from '../pages/html.ts';
import type { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { requireTrust } from '../workspace/trust.ts';

/** Shows a denied command, of which its row has room for only a part. Only the page's button approves it. */
export function approveBlock(server: Server, page: Page, block: LoggedBlock, onAnswered: () => void): void {
  requireTrust('Approving a command', 'lets an agent run it');
  const { approvalCode: code = '', text, cwd, reason } = block;
  const approve = async () => {
    page.close();
    const { message } = await server.request('truthgate/approveBlock', { code }).finally(onAnswered);
    notify('info', message);
  };
  page.show(
    'Approve a Command',
    ({ button }) =>
      html`<h1>Approve this command once</h1>
        <p class="muted">The agent may then run it one time, unchanged, within ten minutes. Its code is ${code}.</p>
        <div class="row">${button('Approve once', approve)} ${button('Cancel', () => page.close(), 'secondary')}</div>
        ${text.endsWith('…') && banner('doubtful', 'The log holds only the start of this command. All of it would run.')}
        <h2>Command</h2>
        <pre>${text}</pre>
        <p>In <code>${cwd}</code></p>
        <h2>Why it was stopped</h2>
        ${reason.split('\n').map((line) => html`<p>${line}</p>`)}`,
  );
}
