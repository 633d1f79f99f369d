import * as vscode from 'vscode';
import { quietly } from '../errors.ts';
import type { CheckRunner } from './check-runner.ts';
import { belongsWith } from './results.ts';

/** Runs the request again on each save in its project. A file watcher would also see what the checks write, and loop. */
export function runOnSave(runner: CheckRunner, request: vscode.TestRunRequest, until: vscode.CancellationToken): void {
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
