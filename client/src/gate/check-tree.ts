import * as vscode from 'vscode';
import type { ListedCheck } from '../../../server/src/lsp/protocol.ts';
import { quietly, withoutIcons } from '../messages.ts';
import type { Server } from '../server.ts';
import { fileLabel } from '../workspace/choices.ts';
import { watchFiles } from '../workspace/files.ts';
import { findSpecs, isForeign, isSpec, specPatterns } from '../workspace/specs.ts';

const TYPING_PAUSE_MS = 300;

export interface CheckItem extends ListedCheck {
  readonly item: vscode.TestItem;
}

/** Keeps the Testing view's specs and checks in step with the files. It only ever reads them. */
export class CheckTree implements vscode.Disposable {
  private watchers: vscode.Disposable[] = [];
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => this.noticeDocument(document)),
    vscode.workspace.onDidCloseTextDocument((document) => this.noticeDocument(document)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.noticeDocument(document)),
  );

  constructor(
    private readonly controller: vscode.TestController,
    private readonly server: Server,
  ) {}

  get specItems(): vscode.TestItem[] {
    return Array.from(this.controller.items, ([, item]) => item);
  }

  /** Looks for specs afresh, as is needed at the start and when the folders or the settings change. */
  async discover(): Promise<void> {
    for (const watcher of this.watchers) watcher.dispose();
    this.watchers = specPatterns().map((pattern) =>
      watchFiles(pattern, (spec) => {
        if (!isForeign(spec)) this.refreshSoon(spec);
      }),
    );
    const specs = await findSpecs();
    this.controller.items.replace(specs.map((spec) => this.specItem(spec)));
    await Promise.all(specs.map((spec) => this.refresh(spec)));
  }

  specItem(spec: vscode.Uri): vscode.TestItem {
    const item = this.controller.items.get(spec.fsPath) ?? this.controller.createTestItem(spec.fsPath, '', spec);
    item.label = fileLabel(spec);
    this.controller.items.add(item);
    return item;
  }

  /** Reads a spec's checks again, and returns them in the order of its list. */
  async refresh(spec: vscode.Uri): Promise<CheckItem[]> {
    const checks = await this.server.request('truthgate/listChecks', { path: spec.fsPath });
    if (checks === null) {
      this.controller.items.delete(spec.fsPath);
      return [];
    }
    const { children } = this.specItem(spec);
    const items = checks.map((check) => {
      const item = children.get(check.id) ?? this.controller.createTestItem(check.id, withoutIcons(check.name), spec);
      const { start, end } = check.range;
      item.range = new vscode.Range(start.line, start.character, end.line, end.character);
      item.sortText = String(check.index).padStart(7, '0');
      if (!check.enabled) item.description = 'disabled';
      else if (item.description === 'disabled') item.description = '';
      return { ...check, item };
    });
    children.replace(items.map(({ item }) => item));
    return items;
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
