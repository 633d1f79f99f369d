import * as vscode from 'vscode';
import type { ProveStep, WorkProgress } from '../../../server/src/lsp/protocol.ts';
import type { Consent } from '../gate/consent.ts';
import { messageOf, reportingErrors, throwIfCancelled, withProgress } from '../messages.ts';
import type { Server } from '../server.ts';
import { chooseSpecs } from '../workspace/choose-specs.ts';
import { saveEditedFiles } from '../workspace/files.ts';
import { projectOf } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import { announce, announceFailure } from './announce.ts';
import type { Proofs } from './proofs.ts';
import { settingsFor } from './settings.ts';

/** Runs Prove Change. There is one run at a time, and a new one takes the place of the last. */
export class Prover {
  private current = new vscode.CancellationTokenSource();
  private ended: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly consent: Consent,
    private readonly proofs: Proofs,
  ) {}

  async prove(spec?: vscode.Uri, repository?: vscode.Uri): Promise<void> {
    requireTrust('Prove Change', "runs the spec's commands");
    await this.proveAll(spec ? [spec] : await chooseSpecs('Prove Change', repository));
  }

  clear(): void {
    this.current.cancel();
    this.proofs.remove(this.proofs.all);
  }

  private async proveAll(specs: readonly vscode.Uri[]): Promise<void> {
    this.clear();
    this.proofs.specCount = specs.length;
    const stop = (this.current = new vscode.CancellationTokenSource());
    const earlier = this.ended;
    const running = withProgress('Proving', async ({ token, onProgress }) => {
      token.onCancellationRequested(() => (stop === this.current ? this.clear() : undefined));
      // The earlier run's processes must be gone first. Specs take turns too, as they may share a build folder or a port.
      await earlier;
      for (const spec of specs) await this.proveOne(spec, stop.token, onProgress, () => this.proveAll(specs));
    });
    this.ended = running.catch(() => undefined);
    await running;
  }

  private async proveOne(
    spec: vscode.Uri,
    token: vscode.CancellationToken,
    onProgress: (progress: WorkProgress) => void,
    again: () => Promise<void>,
  ): Promise<void> {
    // The repository can reach beyond the spec's folder, so every file is saved.
    await saveEditedFiles();
    throwIfCancelled(token);
    const run = this.proofs.begin(spec, this.server);
    const onStep = (step: ProveStep) => {
      if (token.isCancellationRequested) return;
      if (step.kind === 'step') onProgress(step);
      else run.take(step);
    };
    try {
      const params = {
        path: spec.fsPath,
        folder: projectOf(spec),
        unconfined: this.consent.isGiven,
        ...settingsFor(spec),
      };
      const report = await this.server.request('truthgate/prove', params, { token, onProgress: onStep });
      await run.finish(report);
      throwIfCancelled(token);
      announce(spec, report, run.whyStale);
      if (report.needsConsent) this.consent.ask('Prove', () => reportingErrors(again));
    } catch (error) {
      this.proofs.remove([run]);
      throwIfCancelled(token);
      announceFailure(spec, messageOf(error));
    }
  }
}
