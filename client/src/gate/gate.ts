import * as vscode from 'vscode';
import { reportingErrors } from '../errors.ts';
import type { Server } from '../server.ts';
import { markPassingChecks } from './check-marks.ts';
import { CheckRunner } from './check-runner.ts';
import { CheckTree } from './check-tree.ts';
import type { Consent } from './consent.ts';
import { runOnSave } from './continuous-run.ts';
import type { GateResults } from './results.ts';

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
