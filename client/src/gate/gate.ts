import * as vscode from 'vscode';
import { reportingErrors } from '../messages.ts';
import type { Server } from '../server.ts';
import { requireTrust } from '../workspace/trust.ts';
import { CheckRunner } from './check-runner.ts';
import { CheckTree } from './check-tree.ts';
import type { Consent } from './consent.ts';
import { ContinuousRuns } from './continuous.ts';
import { labelPassingChecks } from './inline-labels.ts';
import type { GateResults } from './results.ts';
import { SpecWatch } from './spec-watch.ts';

export interface Gate {
  readonly results: GateResults;
  readonly specs: SpecWatch;
  readonly tree: CheckTree;
  readonly runner: CheckRunner;
  readonly profile: vscode.TestRunProfile;
  dispose(): void;
}

/** Puts the workspace's checks into VS Code's testing interface. */
export function createGate(server: Server, results: GateResults, consent: Consent): Gate {
  const controller = vscode.tests.createTestController('truthgate', 'Truthgate');
  const specs = new SpecWatch(results, server);
  const tree = new CheckTree(controller, results);
  const runner = new CheckRunner({ controller, tree, specs, results, server, consent });
  const continuous = new ContinuousRuns(runner, tree, specs, results);

  const handleRun = async (request: vscode.TestRunRequest, token: vscode.CancellationToken) => {
    await reportingErrors(async () => {
      requireTrust('Verify', "runs the spec's commands");
      if (request.continuous) continuous.add(request, token);
      else await runner.run(request, { token });
    });
  };
  const profile = controller.createRunProfile('Verify', vscode.TestRunProfileKind.Run, handleRun, true);
  profile.supportsContinuousRun = true;
  controller.refreshHandler = () => specs.discover();

  const parts = vscode.Disposable.from(controller, specs, tree, continuous, labelPassingChecks(results));
  return { results, specs, tree, runner, profile, dispose: () => void parts.dispose() };
}
