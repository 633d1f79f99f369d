import * as vscode from 'vscode';

/** Makes a finding's code open its section of the bundled manual, rendered, where a file link would show source. */
export function linkToRulePage(diagnostic: vscode.Diagnostic): vscode.Diagnostic {
  if (typeof diagnostic.code === 'object') {
    const { value } = diagnostic.code;
    const target = vscode.Uri.from({ scheme: 'command', path: 'truthgate.openRule', query: JSON.stringify([value]) });
    diagnostic.code = { value, target };
  }
  return diagnostic;
}

export async function openRulePage(extensionUri: vscode.Uri, code: unknown): Promise<void> {
  const page = vscode.Uri.joinPath(extensionUri, 'docs', 'rules.md');
  const fragment = typeof code === 'string' ? code : '';
  await vscode.commands.executeCommand('markdown.showPreview', page.with({ fragment }));
}
