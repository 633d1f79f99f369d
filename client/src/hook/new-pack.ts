import * as vscode from 'vscode';
import type { PackKind } from '../../../server/src/lsp/protocol.ts';
import { notify, withoutIcons } from '../messages.ts';
import type { Server } from '../server.ts';
import { answered, type Choice, choose } from '../workspace/choices.ts';
import { openFile } from '../workspace/files.ts';

const TITLE = 'New Pack';

const KINDS: readonly Choice<PackKind>[] = [
  { label: 'Commands to stop', description: 'destructive', value: 'destructive' },
  { label: 'Commands to let through', description: 'allow', value: 'allow' },
  { label: 'Words in closing messages', description: 'locale', value: 'locale' },
  { label: 'Programs that count as evidence', description: 'evidence', value: 'evidence' },
  { label: 'Test runners and their summaries', description: 'runners', value: 'runners' },
];

export async function newPack(server: Server): Promise<void> {
  const kind = await choose(KINDS, { title: TITLE, placeHolder: 'What should the hook learn?' });
  const folder = await chooseOwner();
  const name = await vscode.window.showInputBox({
    title: TITLE,
    prompt: 'A name for the pack',
    value: 'house',
    ignoreFocusOut: true,
  });
  const { path, created } = await server.request('truthgate/createPack', { kind, folder, name: answered(name) });
  await openFile(path);
  if (!created) notify('info', 'That pack already exists, and was left as it is.');
}

function chooseOwner(): Promise<string | undefined> {
  const projects = (vscode.workspace.workspaceFolders ?? []).map(({ name, uri }) => ({
    label: withoutIcons(name),
    description: 'for everyone who clones it',
    value: uri.fsPath,
  }));
  const user = { label: 'User', description: 'for you, in every project', value: undefined };
  return choose<string | undefined>([...projects, user], { title: TITLE, placeHolder: 'Whose pack is it?' });
}
