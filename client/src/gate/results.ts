import type * as vscode from 'vscode';
import type { ListedCheck, ReportedCheck } from '../../../server/src/lsp/protocol.ts';
import { BurstEmitter } from '../burst-emitter.ts';
import type { Staleness } from '../workspace/staleness.ts';
import { withLastingIds } from './check-ids.ts';
import type { KnownSpec } from './standing.ts';

export interface SpecResults extends KnownSpec {
  readonly spec: vscode.Uri;
}

interface Entry {
  readonly spec: vscode.Uri;
  /** Part of its checks' ids. The editor keeps results by id, and must have none for a spec that comes back. */
  readonly serial: number;
  checks: readonly ListedCheck[];
  /** By the id of the check. `files` is the state that it was taken on. */
  readonly results: Map<string, { readonly result: ReportedCheck; readonly files: Staleness }>;
  readonly steps: Map<string, string>;
  fault?: { readonly message: string; readonly files: Staleness | undefined } | undefined;
  isRunning: boolean;
}

/** All that is known of the gate: each spec's checks, the latest result of each, and whether it still holds. */
export class GateResults implements vscode.Disposable {
  private readonly entries = new Map<string, Entry>();
  private readonly watched = new Set<Staleness>();
  private readonly changed = new BurstEmitter();
  readonly onDidChange = this.changed.event;
  private lastSerial = 0;

  constructor() {
    this.onDidChange(() => this.stopIdleWatchers());
  }

  get specs(): vscode.Uri[] {
    return Array.from(this.entries.values(), ({ spec }) => spec);
  }

  get all(): SpecResults[] {
    return Array.from(this.entries.values(), knownOf);
  }

  of(spec: vscode.Uri): SpecResults | undefined {
    const entry = this.entries.get(spec.fsPath);
    return entry && knownOf(entry);
  }

  /** Adds a spec, with its checks if they have been read. */
  list(spec: vscode.Uri, checks?: readonly ListedCheck[]): void {
    const entry = this.entries.get(spec.fsPath) ?? {
      spec,
      serial: ++this.lastSerial,
      checks: [],
      results: new Map(),
      steps: new Map(),
      isRunning: false,
    };
    this.entries.set(spec.fsPath, entry);
    const listed = checks?.map((check) => ({ ...check, id: `${entry.serial} ${check.id}` }));
    if (listed) entry.checks = withLastingIds(entry.checks, listed);
    this.announce();
  }

  remove(spec: vscode.Uri): void {
    if (this.entries.delete(spec.fsPath)) this.announce();
  }

  /** A run takes the place of what was known of its checks, even if it is cancelled. */
  begin(spec: vscode.Uri, ids: readonly string[]): void {
    this.update(spec, (entry) => {
      entry.isRunning = true;
      entry.fault = undefined;
      for (const id of ids) entry.results.delete(id);
    });
  }

  noteStep(spec: vscode.Uri, id: string, step: string): void {
    this.update(spec, ({ steps }) => steps.set(id, step));
  }

  record(spec: vscode.Uri, id: string, result: ReportedCheck, files: Staleness): void {
    this.update(spec, ({ results, steps }) => {
      steps.delete(id);
      results.set(id, { result, files });
    });
  }

  /** With a `fault`, no result of an earlier run stands. It takes `files` over, and disposes of it. */
  end(spec: vscode.Uri, files: Staleness | undefined, fault?: string): void {
    if (files) this.watched.add(files);
    this.update(spec, (entry) => {
      entry.isRunning = false;
      entry.steps.clear();
      if (fault === undefined) return;
      entry.fault = { message: fault, files };
      for (const [id, taken] of entry.results) if (taken.files !== files) entry.results.delete(id);
    });
  }

  /** Has every view draw again, as is needed when a result turns stale. */
  announce(): void {
    this.changed.fire();
  }

  dispose(): void {
    this.changed.dispose();
    for (const files of this.watched) files.dispose();
  }

  private update(spec: vscode.Uri, change: (entry: Entry) => unknown): void {
    const entry = this.entries.get(spec.fsPath);
    if (entry) change(entry);
    this.announce();
  }

  private stopIdleWatchers(): void {
    const known = [...this.entries.values()].flatMap(({ results, fault }) => [...results.values(), fault]);
    const inUse = new Set(known.map((taken) => taken?.files));
    for (const files of this.watched) {
      if (inUse.has(files) && !files.isStale) continue;
      files.dispose();
      this.watched.delete(files);
    }
  }
}

function knownOf({ spec, checks, results, steps, fault, isRunning }: Entry): SpecResults {
  return {
    spec,
    isRunning,
    fault: fault && { message: fault.message, stale: fault.files?.isStale ?? false },
    checks: checks.map((check) => {
      const taken = results.get(check.id);
      return { ...check, result: taken?.result, stale: taken?.files.isStale ?? false, step: steps.get(check.id) };
    }),
  };
}
