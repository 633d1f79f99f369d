import * as vscode from 'vscode';
import type { VerifyStep, WorkProgress } from '../../../server/src/lsp/protocol.ts';
import { messageOf, throwIfCancelled } from '../messages.ts';
import type { Server } from '../server.ts';
import { saveIfEdited } from '../workspace/files.ts';
import { projectOf } from '../workspace/folders.ts';
import { explainStaleness, Staleness } from '../workspace/staleness.ts';
import type { CheckTree } from './check-tree.ts';
import type { Consent } from './consent.ts';
import type { GateResults } from './results.ts';
import { RunReport } from './run-report.ts';
import { asksFor, specsOf } from './selection.ts';
import type { SpecWatch } from './spec-watch.ts';
import { summaryOf } from './standing.ts';

interface RunOptions {
  readonly token: vscode.CancellationToken;
  readonly onProgress?: ((progress: WorkProgress) => void) | undefined;
}

interface RunnerParts {
  readonly controller: vscode.TestController;
  readonly tree: CheckTree;
  readonly specs: SpecWatch;
  readonly results: GateResults;
  readonly server: Server;
  readonly consent: Consent;
}

/** Its results are in `GateResults`. */
export interface SpecRun {
  readonly spec: vscode.Uri;
  readonly whyStale?: string | undefined;
}

/** Runs checks for the palette, the gutter and the Testing view alike. */
export class CheckRunner {
  private readonly underWay = new Map<vscode.TestRunRequest, vscode.CancellationTokenSource>();
  private ended: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: RunnerParts) {}

  /** A run takes the place of the one in progress. Only a continuous run waits for one that the user asked for. */
  async run(request: vscode.TestRunRequest, { token, onProgress }: RunOptions): Promise<SpecRun[]> {
    for (const [earlier, stop] of this.underWay) if (earlier.continuous || !request.continuous) stop.cancel();
    const stop = new vscode.CancellationTokenSource();
    const listener = token.onCancellationRequested(() => stop.cancel());
    this.underWay.set(request, stop);
    // The earlier run's processes must be gone first.
    const running = this.ended.then(() => this.runSpecs(request, stop, onProgress));
    this.ended = running.catch(() => undefined);
    try {
      return await running;
    } finally {
      this.underWay.delete(request);
      listener.dispose();
    }
  }

  /** One spec after another, since two may well use the same build folder or port. */
  private async runSpecs(
    request: vscode.TestRunRequest,
    stop: vscode.CancellationTokenSource,
    onProgress: RunOptions['onProgress'],
  ): Promise<SpecRun[]> {
    const { controller, results } = this.parts;
    throwIfCancelled(stop.token);
    // After a reload nothing would say which files a stored result was taken on.
    const report = new RunReport(controller.createTestRun(request, undefined, false));
    report.run.token.onCancellationRequested(() => stop.cancel());
    const specRuns: SpecRun[] = [];
    try {
      for (const spec of specsOf(request, results.specs)) {
        specRuns.push(await this.runSpec(spec, request, report, { token: stop.token, onProgress }));
      }
      return specRuns;
    } finally {
      report.run.end();
    }
  }

  private async runSpec(
    spec: vscode.Uri,
    request: vscode.TestRunRequest,
    report: RunReport,
    options: RunOptions,
  ): Promise<SpecRun> {
    const { tree, results } = this.parts;
    let files: Staleness | undefined;
    try {
      results.begin(spec, []);
      await saveIfEdited(spec.fsPath);
      files = await this.watchFilesOf(spec);
      throwIfCancelled(options.token);
      const notes = await this.runChecks(spec, request, report, files, options);
      await files.finish();
      throwIfCancelled(options.token);
      results.end(spec, files);
      const [known, whyStale] = [results.of(spec), explainStaleness(files)];
      if (known) report.conclude(tree.itemOf(spec), [summaryOf(known), whyStale ?? [], notes].flat());
      return { spec, whyStale };
    } catch (error) {
      await files?.finish();
      const isCancelled = error instanceof vscode.CancellationError;
      results.end(spec, files, isCancelled ? undefined : messageOf(error));
      const known = results.of(spec);
      if (isCancelled || !known) throw error;
      const item = tree.itemOf(spec);
      const unfinished = known.checks.flatMap(({ id, result }) => (result ? [] : (item.children.get(id) ?? [])));
      report.fault(item, unfinished, messageOf(error));
      return { spec };
    }
  }

  /** Reads the spec's checks, and notes the files that they are about to see. */
  private async watchFilesOf(spec: vscode.Uri): Promise<Staleness> {
    const { specs, server, results } = this.parts;
    const listed = await specs.refresh(spec);
    if (!listed) throw new Error(`${vscode.workspace.asRelativePath(spec)} does not exist.`);
    const place = { root: listed.root, folder: projectOf(spec) };
    const { named, ...state } = await server
      .request('truthgate/fileState', { ...place, named: [spec.fsPath] })
      // The checks still run. The comparison after them fails likewise, and says so.
      .catch(() => ({ top: place.folder, files: {}, named: {} }));
    const files: Staleness = new Staleness(server, { ...state, ...place }, () => {
      if (files.isStale) results.announce();
    });
    files.include(named);
    return files;
  }

  /** Returns the notes of the run. */
  private async runChecks(
    spec: vscode.Uri,
    request: vscode.TestRunRequest,
    report: RunReport,
    files: Staleness,
    { token, onProgress }: RunOptions,
  ): Promise<readonly string[]> {
    const { tree, results, server, consent } = this.parts;
    const checks = results.of(spec)?.checks ?? [];
    const { children } = tree.itemOf(spec);
    const items = checks.map(({ id }) => children.get(id));
    const asked = checks.filter(({ id }) => asksFor(request, spec, id));
    for (const { index, enabled } of asked)
      if (items[index]) report.run[enabled ? 'enqueued' : 'skipped'](items[index]);
    const chosen = asked.filter(({ enabled }) => enabled);
    const isWhole = chosen.length === checks.filter(({ enabled }) => enabled).length;
    if (chosen.length === 0 && !isWhole) return [];

    results.begin(
      spec,
      chosen.map(({ id }) => id),
    );
    const count = stepCounter(chosen.length);
    const takeStep = (step: VerifyStep) => {
      const item = items[step.index];
      if (!item) return;
      if (step.kind === 'evaluated') files.include(step.named);
      if (step.kind === 'control') results.noteStep(spec, item.id, step.step);
      if (step.kind === 'finished') results.record(spec, item.id, step.result, files);
      report.step(item, step);
      if (step.kind !== 'output') onProgress?.(count(step));
    };
    const only = isWhole ? undefined : chosen.map(({ index }) => index);
    const { notes, needsConsent } = await server.request(
      'truthgate/verify',
      { path: spec.fsPath, only, unconfined: consent.isGiven },
      { token, onProgress: takeStep },
    );
    if (needsConsent) consent.ask('Verify', () => vscode.commands.executeCommand('truthgate.verify', spec));
    return notes;
  }
}

/** A check is half done when it has run, and done when its control has. */
function stepCounter(checks: number): (step: VerifyStep) => WorkProgress {
  let done = 0;
  return (step) => {
    if (step.kind === 'evaluated' || step.kind === 'finished') done++;
    const current = step.kind === 'control' ? `${step.name} (control, ${step.step})` : step.name;
    return { done, total: 2 * checks, current };
  };
}
