import * as vscode from 'vscode';
import type { ControlOutcome, ReportedCheck, VerifyStep } from '../../../server/src/lsp/protocol.ts';
import type { GateResults, SpecResult } from './results.ts';

const CONTROL_FINDINGS: Record<ControlOutcome, string> = {
  caught: 'proved able to fail',
  weak: 'weak',
  survived: 'cannot fail',
  inconclusive: 'control inconclusive',
  skipped: 'no control',
};

/** Shows one step of a check's run in the Testing view. */
export function reportStep(run: vscode.TestRun, item: vscode.TestItem, step: VerifyStep): void {
  switch (step.kind) {
    case 'started':
      item.description = '';
      run.started(item);
      print(run, `\n\x1b[1m${step.name}\x1b[0m\n`, item);
      break;
    case 'output':
      print(run, step.text, item);
      break;
    case 'control':
      item.description = `control: ${step.step}`;
      break;
    case 'finished':
      reportResult(run, item, step.result);
  }
}

/** A few words for beside the check's name. */
function findingOf({ verdict, control }: ReportedCheck): string {
  if (verdict === 'verified') return `verified, ${CONTROL_FINDINGS[control]}`;
  return verdict === 'fail_constant' ? 'FAIL_CONSTANT' : verdict;
}

/** The results pane is a terminal, which needs a carriage return to start a line. */
export function print(run: vscode.TestRun, text: string, item?: vscode.TestItem): void {
  run.appendOutput(text.replace(/\r?\n/g, '\r\n'), undefined, item);
}

function reportResult(run: vscode.TestRun, item: vscode.TestItem, result: ReportedCheck): void {
  const { name, verdict, detail, outputTail, durationMs } = result;
  const finding = findingOf(result);
  item.description = finding;
  print(run, `${name}: ${finding}\n${detail.replace(/^/gm, '  ')}\n`, item);
  if (verdict === 'verified') {
    run.passed(item, durationMs);
    return;
  }
  const message = new vscode.TestMessage(`${finding}: ${detail}\n\n${outputTail}`.trim());
  if (item.uri && item.range) message.location = new vscode.Location(item.uri, item.range.start);
  // `failed` is kept for a check that found a fault in the project. In the other two the check itself is at fault.
  if (verdict === 'failed') run.failed(item, message, durationMs);
  else run.errored(item, message, durationMs);
}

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
