import * as vscode from 'vscode';
import type { ReportedCheck, ControlOutcome, VerifyStep } from '../../../server/src/lsp/protocol.ts';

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
export function findingOf({ verdict, control }: ReportedCheck): string {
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
