import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import type { ListedSpec } from '../../../server/src/lsp/protocol.ts';
import { quietly } from '../messages.ts';
import type { Server } from '../server.ts';
import { watchFiles } from '../workspace/files.ts';
import { isInside } from '../workspace/folders.ts';
import { findSpecs, isForeign, isSpec, specPatterns } from '../workspace/specs.ts';
import type { GateResults } from './results.ts';

const TYPING_PAUSE_MS = 300;

/** Keeps the known specs and checks in step with the files. It only ever reads them. */
export class SpecWatch implements vscode.Disposable {
  private watchers: vscode.Disposable[] = [];
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly deletions = vscode.workspace.createFileSystemWatcher('**', true, true);
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => this.noticeDocument(document)),
    vscode.workspace.onDidCloseTextDocument((document) => this.noticeDocument(document)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.noticeDocument(document)),
    // A folder that is renamed or deleted is reported without the specs in it.
    this.deletions.onDidDelete(({ fsPath }) => {
      if (this.results.specs.some((spec) => isInside(fsPath, spec))) void quietly(this.discover());
    }),
    this.deletions,
  );

  constructor(
    private readonly results: GateResults,
    private readonly server: Server,
  ) {}

  /** Looks for specs afresh, as is needed at the start and when the folders or the settings change. */
  async discover(): Promise<void> {
    for (const watcher of this.watchers) watcher.dispose();
    this.watchers = specPatterns().map((pattern) =>
      watchFiles(pattern, (spec) => {
        if (!isForeign(spec)) this.refreshSoon(spec);
      }),
    );
    const specs = await findSpecs();
    const found = new Set(specs.map(({ fsPath }) => fsPath));
    for (const spec of this.results.specs) if (!found.has(spec.fsPath)) this.results.remove(spec);
    await Promise.all(specs.map((spec) => this.refresh(spec)));
  }

  /** Reads a spec's checks again. Null when it is gone, even if its tab is still open. */
  async refresh(spec: vscode.Uri): Promise<ListedSpec | null> {
    // One that cannot be read is listed all the same.
    if (existsSync(spec.fsPath)) this.results.list(spec);
    const listed = await this.server.request('truthgate/listChecks', { path: spec.fsPath });
    if (listed) this.results.list(spec, listed.checks);
    else this.results.remove(spec);
    return listed;
  }

  dispose(): void {
    for (const disposable of [this.listeners, ...this.watchers]) disposable.dispose();
    for (const timer of this.timers.values()) clearTimeout(timer);
  }

  private noticeDocument(document: vscode.TextDocument): void {
    if (isSpec(document)) this.refreshSoon(document.uri);
  }

  private refreshSoon(spec: vscode.Uri): void {
    clearTimeout(this.timers.get(spec.fsPath));
    const timer = setTimeout(() => void quietly(this.refresh(spec)), TYPING_PAUSE_MS);
    this.timers.set(spec.fsPath, timer);
  }
}
