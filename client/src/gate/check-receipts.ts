import * as vscode from 'vscode';
import { notify, withProgress } from '../messages.ts';
import type { Server } from '../server.ts';
import { openFile } from '../workspace/files.ts';
import { chooseSpecs } from './verify.ts';

export async function checkReceipts(server: Server): Promise<void> {
  for (const spec of await chooseSpecs('Check Receipts')) {
    const { path, valid, summary, line } = await withProgress('Checking receipts', ({ token }) =>
      server.request('truthgate/checkReceipts', { path: spec.fsPath }, { token }),
    );
    const buttons = line === undefined ? undefined : { 'Go to Line': () => openFile(path, line) };
    notify(valid ? 'info' : 'warning', `${vscode.workspace.asRelativePath(path)}: ${summary}`, buttons);
  }
}
