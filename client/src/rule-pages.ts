import * as vscode from 'vscode';
import { isPack } from './workspace/specs.ts';

export interface RulePage {
  readonly ofPacks: boolean;
  readonly code?: string;
}

/** Makes a finding's code open its section of the bundled manual, rendered, where a file link would show source. */
export function linkToRulePage(diagnostic: vscode.Diagnostic): vscode.Diagnostic {
  if (typeof diagnostic.code === 'object') {
    const { value, target: file } = diagnostic.code;
    const page: RulePage = { ofPacks: file.path.endsWith('/pack-rules.md'), code: String(value) };
    const target = vscode.Uri.from({ scheme: 'command', path: 'truthgate.openRule', query: JSON.stringify([page]) });
    diagnostic.code = { value, target };
  }
  return diagnostic;
}

export async function openRulePage(extensionUri: vscode.Uri, { ofPacks, code } = pageOfActiveFile()): Promise<void> {
  const page = vscode.Uri.joinPath(extensionUri, 'docs', ofPacks ? 'pack-rules.md' : 'rules.md');
  await vscode.commands.executeCommand('markdown.showPreviewToSide', page.with({ fragment: code }));
}

function pageOfActiveFile(): RulePage {
  const document = vscode.window.activeTextEditor?.document;
  return { ofPacks: document !== undefined && isPack(document) };
}
