import type * as vscode from 'vscode';
import { BurstEmitter } from '../burst-emitter.ts';
import type { Server } from '../server.ts';
import { type Mark, ProofRun } from './proof-run.ts';

/** The runs of the latest Prove Change, one for each spec. */
export class Proofs implements vscode.Disposable {
  all: readonly ProofRun[] = [];
  /** How many specs it was asked for. One that waits, or could not run, has no run. */
  specCount = 0;
  private readonly changed = new BurstEmitter();
  readonly onDidChange = this.changed.event;

  get marks(): Mark[] {
    return this.all.flatMap((run) => run.marks);
  }

  marksIn(file: vscode.Uri): Mark[] {
    return this.marks.filter((mark) => mark.file.toString() === file.toString());
  }

  begin(spec: vscode.Uri, server: Server): ProofRun {
    const run = new ProofRun(spec, server, () => this.changed.fire());
    this.all = [...this.all, run];
    return run;
  }

  remove(runs: readonly ProofRun[]): void {
    for (const run of runs) run.dispose();
    this.all = this.all.filter((run) => !runs.includes(run));
    if (runs.length > 0) this.changed.fire();
  }

  dispose(): void {
    this.remove(this.all);
    this.changed.dispose();
  }
}
