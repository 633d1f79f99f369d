import * as vscode from 'vscode';
import type { GateResults } from './results.ts';
import { findingOf, type KnownCheck } from './standing.ts';

/** Writes what its control found after each passing check. VS Code itself labels only those that do not pass. */
export function labelPassingChecks(results: GateResults): vscode.Disposable {
  const style = vscode.window.createTextEditorDecorationType({ after: { margin: '0 0 0 2em', fontStyle: 'italic' } });
  const draw = () => {
    for (const editor of vscode.window.visibleTextEditors) {
      const { uri } = editor.document;
      const known = uri.scheme === 'file' ? results.of(uri) : undefined;
      editor.setDecorations(style, known?.checks.flatMap(labelOf) ?? []);
    }
  };
  return vscode.Disposable.from(style, results.onDidChange(draw), vscode.window.onDidChangeVisibleTextEditors(draw));
}

function labelOf({ result, stale, range }: KnownCheck): vscode.DecorationOptions | [] {
  if (stale || result?.verdict !== 'verified') return [];
  const endOfLine = new vscode.Position(range.start.line, Number.MAX_SAFE_INTEGER);
  const color = result.control === 'caught' ? 'editorCodeLens.foreground' : 'editorWarning.foreground';
  return {
    range: new vscode.Range(endOfLine, endOfLine),
    hoverMessage: new vscode.MarkdownString().appendCodeblock(result.detail, 'text'),
    renderOptions: { after: { contentText: findingOf(result), color: new vscode.ThemeColor(color) } },
  };
}
