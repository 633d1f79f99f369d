import * as vscode from 'vscode';
import type { Server } from '../server.ts';
import { type Mark, ProofRun } from './proof-run.ts';

// Ranges are decided in bursts, and keys are pressed in them.
const REDRAW_MS = 30;

/** The runs of the latest Prove Change, one for each spec. */
export class Proofs implements vscode.Disposable {
  all: readonly ProofRun[] = [];
  /** How many specs it was asked for. One that waits, or could not run, has no run. */
  specCount = 0;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private timer: NodeJS.Timeout | undefined;

  get marks(): Mark[] {
    return this.all.flatMap((run) => run.marks);
  }

  marksIn(file: vscode.Uri): Mark[] {
    return this.marks.filter((mark) => mark.file.toString() === file.toString());
  }

  begin(spec: vscode.Uri, server: Server): ProofRun {
    const run = new ProofRun(spec, server, () => this.announce());
    this.all = [...this.all, run];
    return run;
  }

  remove(runs: readonly ProofRun[]): void {
    for (const run of runs) run.dispose();
    this.all = this.all.filter((run) => !runs.includes(run));
    if (runs.length > 0) this.announce();
  }

  dispose(): void {
    this.remove(this.all);
    clearTimeout(this.timer);
  }

  private announce(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changed.fire();
    }, REDRAW_MS);
  }
}
