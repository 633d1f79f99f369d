import * as vscode from 'vscode';
import type { LoggedBlock } from '../../../server/src/lsp/protocol.ts';
import { playgroundInputOf } from '../hook/blocks.ts';
import type { Playground } from '../hook/playground.ts';
import { notify } from '../messages.ts';
import type { Server } from '../server.ts';
import type { SessionPage } from './session-page.ts';
import { listSessions } from './sessions-view.ts';

export async function reviewLatestSession(server: Server, page: SessionPage): Promise<void> {
  const { sessions, problems } = await listSessions(server);
  const [latest] = sessions;
  for (const problem of problems) notify('warning', problem);
  if (latest) return page.open(latest);
  if (problems.length === 0) notify('info', "No agent's session has begun in this workspace.");
  throw new vscode.CancellationError();
}

/** A block whose transcript is gone, or that came from a host without one, can still be tried in the playground. */
export async function openBlock(server: Server, block: LoggedBlock, page: SessionPage, playground: Playground) {
  const { transcriptPath: path, project: folder, reason } = block;
  const turn = path === undefined ? null : await server.request('truthgate/findBlock', { block });
  const input = playgroundInputOf(block);
  if (path !== undefined && turn !== null) await page.open({ path, folder }, { turn, block });
  else if (input) playground.open(input);
  else notify('info', `This block has no transcript to show. ${reason}`);
}
