import * as vscode from 'vscode';
import type { GateReport, VerifyStep, WorkProgress } from '../../../server/src/lsp/protocol.ts';
import { messageOf } from '../messages.ts';
import type { Server } from '../server.ts';
import { saveIfEdited } from '../workspace/files.ts';
import { requireTrust } from '../workspace/trust.ts';
import type { CheckItem, CheckTree } from './check-tree.ts';
import type { Consent } from './consent.ts';
import type { GateResults } from './results.ts';
import { print, reportStep } from './run-report.ts';

interface TestRunOptions {
  readonly token: vscode.CancellationToken;
  readonly onProgress?: (progress: WorkProgress) => void;
}

export type SpecRun = { readonly spec: vscode.Uri } & ({ readonly report: GateReport } | { readonly error: string });

/** Runs checks for the palette, the gutter and the Testing view alike. */
export class CheckRunner {
  constructor(
    private readonly controller: vscode.TestController,
    private readonly tree: CheckTree,
    private readonly results: GateResults,
    private readonly server: Server,
    private readonly consent: Consent,
  ) {}

  /** Runs one spec after another, since two specs may well use the same build folder or port. */
  async run(request: vscode.TestRunRequest, { token, onProgress }: TestRunOptions): Promise<SpecRun[]> {
    requireTrust('Verify', "runs the spec's commands");
    const run = this.controller.createTestRun(request);
    const stop = new vscode.CancellationTokenSource();
    const listeners = [token, run.token].map((source) => source.onCancellationRequested(() => stop.cancel()));
    const specRuns: SpecRun[] = [];
    try {
      for (const specItem of this.specItemsOf(request)) {
        const spec = vscode.Uri.file(specItem.id);
        try {
          const report = await this.runSpec(spec, request, run, { token: stop.token, onProgress });
          if (report) specRuns.push({ spec, report });
        } catch (error) {
          if (error instanceof vscode.CancellationError) throw error;
          print(run, `${messageOf(error)}\n`);
          run.errored(specItem, new vscode.TestMessage(messageOf(error)));
          this.results.forget(spec);
          specRuns.push({ spec, error: messageOf(error) });
        }
      }
      return specRuns;
    } finally {
      run.end();
      for (const disposable of [stop, ...listeners]) disposable.dispose();
    }
  }

  specItemsOf({ include = this.tree.specItems, exclude = [] }: vscode.TestRunRequest): vscode.TestItem[] {
    return [...new Set(include.map((item) => item.parent ?? item))].filter((item) => !exclude.includes(item));
  }

  private async runSpec(
    spec: vscode.Uri,
    request: vscode.TestRunRequest,
    run: vscode.TestRun,
    { token, onProgress }: TestRunOptions,
  ): Promise<GateReport | undefined> {
    await saveIfEdited(spec.fsPath);
    const checks = await this.tree.refresh(spec);
    const asked = checks.filter(({ item }) => isAskedFor(item, request));
    for (const { item, enabled } of asked) run[enabled ? 'enqueued' : 'skipped'](item);
    const chosen = asked.filter(({ enabled }) => enabled);
    const isWhole = chosen.length === checks.filter(({ enabled }) => enabled).length;
    if (chosen.length === 0 && !isWhole) return undefined;

    const record = this.results.expect(spec);
    const count = stepCounter(chosen);
    const showStep = (step: VerifyStep) => {
      const item = checks[step.index]?.item;
      if (item) reportStep(run, item, step);
      if (step.kind !== 'output') onProgress?.(count(step));
    };
    const only = isWhole ? undefined : chosen.map(({ index }) => index);
    const report = await this.server.request(
      'truthgate/verify',
      { path: spec.fsPath, only, unconfined: this.consent.isGiven },
      { token, onProgress: showStep },
    );
    print(run, `\n${[report.summary, ...report.notes].join('\n')}\n`);
    record(report);
    if (report.needsConsent) this.consent.ask('Verify', () => vscode.commands.executeCommand('truthgate.verify', spec));
    return report;
  }
}

function isAskedFor(check: vscode.TestItem, { include, exclude = [] }: vscode.TestRunRequest): boolean {
  const isIncluded = include?.some((item) => item === check || item === check.parent) ?? true;
  return isIncluded && !exclude.includes(check);
}

/** A check is half done when it has run, and done when its control has. */
function stepCounter(checks: readonly CheckItem[]): (step: VerifyStep) => WorkProgress {
  let done = 0;
  return (step) => {
    if (step.kind === 'evaluated' || step.kind === 'finished') done++;
    const current = step.kind === 'control' ? `${step.name} (control: ${step.step})` : step.name;
    return { done, total: 2 * checks.length, current };
  };
}
