import * as vscode from 'vscode';
import { notify, quietly } from '../messages.ts';
import { isProjectFile, projectOf } from '../workspace/folders.ts';
import type { CheckRunner } from './check-runner.ts';
import type { CheckTree } from './check-tree.ts';
import type { GateResults } from './results.ts';
import { asksFor, specsOf } from './selection.ts';
import type { SpecWatch } from './spec-watch.ts';

/** Runs checks again on each save in their project. A file watcher would also see what the checks write, and loop. */
export class ContinuousRuns implements vscode.Disposable {
  /** The editor makes one for each row whose eye is on. */
  private readonly requests = new Map<vscode.TestRunRequest, { isIdle: boolean }>();
  private current = new vscode.CancellationTokenSource();
  private readonly listener = vscode.workspace.onDidSaveTextDocument(({ uri }) => void quietly(this.runFor(uri)));

  constructor(
    private readonly runner: CheckRunner,
    private readonly tree: CheckTree,
    private readonly specs: SpecWatch,
    private readonly results: GateResults,
  ) {}

  add(request: vscode.TestRunRequest, until: vscode.CancellationToken): void {
    this.requests.set(request, { isIdle: false });
    until.onCancellationRequested(() => {
      this.requests.delete(request);
      if (this.requests.size === 0) this.current.cancel();
    });
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async runFor(saved: vscode.Uri): Promise<void> {
    const include = new Set<vscode.TestItem>();
    for (const [request, state] of this.requests) {
      const affected = specsOf(request, this.results.specs).filter((spec) => isProjectFile(projectOf(spec), saved));
      if (affected.length === 0) continue;
      const items = (await Promise.all(affected.map((spec) => this.itemsOf(request, spec)))).flat();
      for (const item of items) include.add(item);
      if (items.length === 0 && !state.isIdle) warnOfIdle(request);
      state.isIdle = items.length === 0;
    }
    const [first] = this.requests.keys();
    if (!first || include.size === 0) return;
    const { token } = (this.current = new vscode.CancellationTokenSource());
    await this.runner.run(new vscode.TestRunRequest([...include], undefined, first.profile, true), { token });
  }

  private async itemsOf(request: vscode.TestRunRequest, spec: vscode.Uri): Promise<vscode.TestItem[]> {
    if (!(await this.specs.refresh(spec))) return [];
    const item = this.tree.itemOf(spec);
    const checks = Array.from(item.children, ([, check]) => check);
    const asked = checks.filter(({ id }) => asksFor(request, spec, id));
    // A spec too broken to list any check is run all the same, so that its mistake is shown.
    return asked.length === checks.length ? [item] : asked;
  }
}

function warnOfIdle({ include = [] }: vscode.TestRunRequest): void {
  const names = include.map(({ label }) => `"${label}"`).join(', ');
  notify('warning', `Continuous Run has nothing to run: ${names} is gone. Turn it on for another check or spec.`, {
    'Open Testing View': () => vscode.commands.executeCommand('workbench.view.testing.focus'),
  });
}
