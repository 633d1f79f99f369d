import * as vscode from 'vscode';
import { quietly, reportingErrors } from '../messages.ts';
import type { Server } from '../server.ts';
import { CheckRunner } from './check-runner.ts';
import { CheckTree } from './check-tree.ts';
import type { Consent } from './consent.ts';
import { belongsWith, type GateResults } from './results.ts';
import { markPassingChecks } from './run-report.ts';

export interface Gate {
  readonly tree: CheckTree;
  readonly runner: CheckRunner;
  readonly profile: vscode.TestRunProfile;
  dispose(): void;
}

/** Puts the workspace's checks into VS Code's testing interface. */
export function createGate(server: Server, results: GateResults, consent: Consent): Gate {
  const controller = vscode.tests.createTestController('truthgate', 'Truthgate');
  const tree = new CheckTree(controller, server);
  const runner = new CheckRunner(controller, tree, results, server, consent);

  const handleRun = async (request: vscode.TestRunRequest, token: vscode.CancellationToken) => {
    await reportingErrors(async () => {
      if (!request.continuous) await runner.run(request, { token });
      else runOnSave(runner, request, token);
    });
  };
  const profile = controller.createRunProfile('Verify', vscode.TestRunProfileKind.Run, handleRun, true);
  profile.supportsContinuousRun = true;
  controller.refreshHandler = () => tree.discover();

  const markStale = results.onDidChange(() => {
    const stale = results.all
      .filter(({ stale }) => stale)
      .flatMap(({ spec }) => controller.items.get(spec.fsPath) ?? []);
    if (stale.length > 0) controller.invalidateTestResults(stale);
  });
  const parts = vscode.Disposable.from(controller, tree, markStale, markPassingChecks(results));
  return { tree, runner, profile, dispose: () => void parts.dispose() };
}

/** Runs the request again on each save in its project. A file watcher would also see what the checks write, and loop. */
function runOnSave(runner: CheckRunner, request: vscode.TestRunRequest, until: vscode.CancellationToken): void {
  let current = new vscode.CancellationTokenSource();
  let finished = Promise.resolve();

  const listener = vscode.workspace.onDidSaveTextDocument(({ uri }) => {
    const affected = runner.specItemsOf(request).filter(({ id }) => belongsWith(uri, vscode.Uri.file(id)));
    if (affected.length === 0) return;
    const include = request.include?.filter((item) => affected.includes(item.parent ?? item)) ?? affected;
    const again = new vscode.TestRunRequest(include, request.exclude, request.profile, true);

    // The run in progress is out of date. Its processes must be gone before the next one starts.
    current.cancel();
    const { token } = (current = new vscode.CancellationTokenSource());
    finished = finished.then(() => (token.isCancellationRequested ? undefined : quietly(runner.run(again, { token }))));
  });
  until.onCancellationRequested(() => {
    listener.dispose();
    current.cancel();
  });
}
