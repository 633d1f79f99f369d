import * as vscode from 'vscode';
import type { PackKind } from '../../../server/src/lsp/protocol.ts';
import { notify, withoutIcons } from '../messages.ts';
import type { Server } from '../server.ts';
import { answered, type Choice, choose } from '../workspace/choices.ts';
import { openFile } from '../workspace/files.ts';
import { requireTrust } from '../workspace/trust.ts';

const TITLE = 'New Pack';

const KINDS: readonly Choice<PackKind>[] = [
  { label: 'Commands to stop', description: 'destructive', value: 'destructive' },
  { label: 'Commands to let through', description: 'allow', value: 'allow' },
  { label: 'Words in closing messages', description: 'locale', value: 'locale' },
  { label: 'Programs that count as evidence', description: 'evidence', value: 'evidence' },
  { label: 'Test runners and their summaries', description: 'runners', value: 'runners' },
];

export async function newPack(server: Server): Promise<void> {
  requireTrust('Creating a pack', 'changes what the hook does');
  const kind = await choose(KINDS, { title: TITLE, placeHolder: 'What should the hook learn?' });
  const language = kind === 'locale' ? await chooseLanguage() : undefined;
  const pack = { kind, language, folder: await chooseOwner() };
  const name = await vscode.window.showInputBox({
    title: TITLE,
    prompt: 'A name for the pack',
    value: 'house',
    ignoreFocusOut: true,
    validateInput: (typed) => server.request('truthgate/checkPackName', { ...pack, name: typed }),
  });
  const { path, created } = await server.request('truthgate/createPack', { ...pack, name: answered(name) });
  await openFile(path);
  if (!created) notify('info', 'That pack already exists, and was left as it is.');
}

/** English first, and then every language that has a two-letter code. */
function chooseLanguage(): Promise<string> {
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const letters = Array.from('abcdefghijklmnopqrstuvwxyz');
  // A code that was replaced, such as `iw`, gives the current one.
  const codes = new Set(letters.flatMap((a) => letters.map((b) => new Intl.Locale(a + b).language)));
  const languages = [...codes].flatMap((code) => {
    const label = names.of(code);
    return label === undefined ? [] : { label, description: code, value: code };
  });
  languages.sort((a, b) => Number(b.value === 'en') - Number(a.value === 'en') || a.label.localeCompare(b.label));
  return choose(languages, { title: TITLE, placeHolder: 'Which language are the words in?', matchOnDescription: true });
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
