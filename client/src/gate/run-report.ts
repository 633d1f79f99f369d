import * as vscode from 'vscode';
import type { ReportedCheck, VerifyStep } from '../../../server/src/lsp/protocol.ts';
import { findingOf } from './standing.ts';

/** Tells the Testing view what happens in one run, and prints it into Test Results. */
export class RunReport {
  private printing: vscode.TestItem | undefined;

  constructor(readonly run: vscode.TestRun) {}

  step(item: vscode.TestItem, step: VerifyStep): void {
    if (step.kind === 'started') this.run.started(item);
    else if (step.kind === 'output') this.printUnder(item, step.name, step.text);
    else if (step.kind === 'finished') this.result(item, step.name, step.result);
  }

  /** For a spec that could not run. Its `unfinished` checks must not keep the ticks of an earlier run. */
  fault(item: vscode.TestItem, unfinished: readonly vscode.TestItem[], message: string): void {
    for (const check of unfinished) this.run.skipped(check);
    this.run.errored(item, new vscode.TestMessage(message));
    this.conclude(item, [message]);
  }

  conclude(spec: vscode.TestItem, lines: readonly string[]): void {
    this.printUnder(spec, vscode.workspace.asRelativePath(spec.id), `${lines.join('\n')}\n`);
  }

  private result(item: vscode.TestItem, name: string, result: ReportedCheck): void {
    const { verdict, detail, outputTail, durationMs } = result;
    const finding = findingOf(result);
    this.printUnder(item, name, `${finding}\n${detail.replace(/^/gm, '  ')}\n`);
    if (verdict === 'verified') {
      this.run.passed(item, durationMs);
      return;
    }
    const headline = verdict === 'failed' ? detail : `${finding}: ${detail}`;
    const message = new vscode.TestMessage(`${headline}\n\n${outputTail}`.trim());
    if (item.uri && item.range) message.location = new vscode.Location(item.uri, item.range.start);
    // `errored` is kept for a check from which nothing was learned.
    this.run[verdict === 'unverified' ? 'errored' : 'failed'](item, message, durationMs);
  }

  /** Every check runs before the first control does, so a check's heading comes again above its verdict. */
  private printUnder(item: vscode.TestItem, name: string, text: string): void {
    const heading = item === this.printing ? '' : `\n\x1b[1m${name}\x1b[0m\n`;
    this.printing = item;
    // The results pane is a terminal, which needs a carriage return to start a line.
    this.run.appendOutput((heading + text).replace(/\r?\n/g, '\r\n'), undefined, item.parent && item);
  }
}
