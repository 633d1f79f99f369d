import * as vscode from 'vscode';
import type { ReportedCheck } from '../../../server/src/lsp/protocol.ts';
import type { GateResults, SpecResult } from './results.ts';
import { findingOf } from './run-report.ts';

/** Writes what its control found after each passing check. VS Code itself labels only those that do not pass. */
export function markPassingChecks(results: GateResults): vscode.Disposable {
  const style = vscode.window.createTextEditorDecorationType({ after: { margin: '0 0 0 2em', fontStyle: 'italic' } });
  const draw = () => {
    for (const editor of vscode.window.visibleTextEditors) {
      const result = results.all.find(({ spec }) => spec.toString() === editor.document.uri.toString());
      editor.setDecorations(style, result ? marksOf(result) : []);
    }
  };
  return vscode.Disposable.from(style, results.onDidChange(draw), vscode.window.onDidChangeVisibleTextEditors(draw));
}

function marksOf({ report, stale }: SpecResult): vscode.DecorationOptions[] {
  return stale ? [] : report.results.filter(({ verdict }) => verdict === 'verified').map(markOf);
}

function markOf(result: ReportedCheck): vscode.DecorationOptions {
  const endOfLine = new vscode.Position(result.line - 1, Number.MAX_SAFE_INTEGER);
  const color = result.control === 'caught' ? 'editorCodeLens.foreground' : 'editorWarning.foreground';
  return {
    range: new vscode.Range(endOfLine, endOfLine),
    hoverMessage: new vscode.MarkdownString().appendCodeblock(result.detail, 'text'),
    renderOptions: { after: { contentText: findingOf(result), color: new vscode.ThemeColor(color) } },
  };
}
