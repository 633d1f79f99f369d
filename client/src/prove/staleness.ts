import * as vscode from 'vscode';
import type { Server } from '../server.ts';
import { watchFiles } from '../workspace/files.ts';
import { isInside, isProjectFile } from '../workspace/folders.ts';

const SETTLE_MS = 200;
// A build can write ignored files for minutes, and each comparison reads the whole repository.
const REST_FACTOR = 4;

/**
 * Whether the project has been edited since a run began. On disk it goes by content, so neither the save before the run
 * nor what the checks write into ignored files counts. Once stale, it stays so.
 */
export class Staleness implements vscode.Disposable {
  isStale = false;
  private timer: NodeJS.Timeout | undefined;
  private restMs = SETTLE_MS;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly start: { readonly top: string; readonly folder: string; readonly fingerprint: string },
    private readonly onChange: (file?: vscode.Uri) => void,
  ) {
    const { top, folder } = start;
    const matters = (file: vscode.Uri) => isProjectFile(top, file) || isProjectFile(folder, file);
    const notice = (file: vscode.Uri, isUnsaved = false) => {
      if (!matters(file)) return;
      this.isStale ||= isUnsaved;
      this.compareSoon();
      onChange(file);
    };
    const reachesOutside = !isInside(folder, vscode.Uri.file(top));
    this.isStale = vscode.workspace.textDocuments.some(({ isDirty, uri }) => isDirty && matters(uri));
    this.listeners = vscode.Disposable.from(
      // A document that changes and is not dirty was read again from disk.
      vscode.workspace.onDidChangeTextDocument(({ document }) => notice(document.uri, document.isDirty)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => notice(uri)),
      // The editor does not watch every folder, so the user's return is a reason to look too.
      vscode.window.onDidChangeWindowState(() => this.compareSoon()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.compareSoon()),
      watchFiles('**', notice),
      ...(reachesOutside ? [watchFiles(new vscode.RelativePattern(top, '**'), notice)] : []),
    );
  }

  async compare(): Promise<void> {
    if (this.isStale) return;
    const began = Date.now();
    const { top, fingerprint } = this.start;
    // What cannot be compared must not count as unchanged.
    const now = await this.server.request('truthgate/fingerprint', { folder: top }).catch(() => undefined);
    this.restMs = Math.max(SETTLE_MS, REST_FACTOR * (Date.now() - began));
    if (now === fingerprint) return;
    this.isStale = true;
    this.onChange();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private compareSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.compare();
    }, this.restMs);
  }
}
