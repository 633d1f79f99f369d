import * as vscode from 'vscode';
import type { FileStamps, FileState } from '../../../server/src/lsp/protocol.ts';
import type { Server } from '../server.ts';
import { watchFiles } from './files.ts';
import { isInside, isProjectFile } from './folders.ts';

const SETTLE_MS = 200;
// A build can write ignored files for minutes, and each comparison reads the whole repository.
const REST_FACTOR = 4;

interface Start extends FileState {
  readonly root: string;
  /** The workspace folder. */
  readonly folder: string;
}

/**
 * Whether the project has been edited since a run began. On disk it goes by content, so neither the save before the run
 * nor what the checks write into ignored files counts. Once stale, it stays so.
 */
export class Staleness implements vscode.Disposable {
  /** The files that made it stale. There are none when they could not be compared. */
  cause: { readonly paths: readonly string[]; readonly isUnsaved: boolean } | undefined;
  private named: FileStamps = {};
  private isRunning = true;
  private timer: NodeJS.Timeout | undefined;
  private restMs = SETTLE_MS;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly start: Start,
    private readonly onChange: (file?: vscode.Uri) => void,
  ) {
    const { top, folder } = start;
    const matters = (file: vscode.Uri) => isProjectFile(top, file) || isProjectFile(folder, file);
    const notice = (file: vscode.Uri, isUnsaved = false) => {
      if (!matters(file)) return;
      if (isUnsaved) this.cause ??= { paths: [file.fsPath], isUnsaved };
      this.compareSoon();
      onChange(file);
    };
    const reachesOutside = !isInside(folder, vscode.Uri.file(top));
    const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && matters(uri));
    if (unsaved.length > 0) this.cause = { paths: unsaved.map(({ uri }) => uri.fsPath), isUnsaved: true };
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

  get isStale(): boolean {
    return this.cause !== undefined;
  }

  /** Paths that the run has read by name count from now on, even where git ignores them. */
  include(named: FileStamps): void {
    this.named = { ...named, ...this.named };
  }

  /** Call this as the run ends, and before its result is shown. */
  async finish(): Promise<void> {
    this.isRunning = false;
    await this.compare();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private async compare(): Promise<void> {
    if (this.isStale) return;
    const began = Date.now();
    const { root, folder, files } = this.start;
    const { named, isRunning } = this;
    const now = await this.server
      .request('truthgate/fileState', { root, folder, named: Object.keys(named) })
      .catch(() => undefined);
    this.restMs = Math.max(SETTLE_MS, REST_FACTOR * (Date.now() - began));
    // Checks make and remove files as they run. An edit counts at once, as it may be undone before the end.
    const changed = now && [
      ...differences(files, now.files, isRunning),
      ...(isRunning ? [] : differences(named, now.named)),
    ];
    if (changed?.length === 0) return;
    // What cannot be compared must not count as unchanged.
    this.cause ??= { paths: [...new Set(changed)], isUnsaved: false };
    this.onChange();
  }

  private compareSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.compare();
    }, this.restMs);
  }
}

function differences(before: FileStamps, after: FileStamps, onlyEdits = false): string[] {
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  return onlyEdits ? paths.filter((path) => path in before && path in after) : paths;
}

/** Why a result is stale as soon as its run has ended. */
export function explainStaleness({ cause }: Staleness): string | undefined {
  if (!cause) return undefined;
  const [first, ...others] = cause.paths.map((path) => vscode.workspace.asRelativePath(path));
  if (first === undefined) return "The project's files could not be compared, so this may be stale.";
  const files = others.length === 0 ? first : `${first} and ${others.length} more`;
  if (cause.isUnsaved) return `It is already stale: the checks did not see the unsaved edits of ${files}.`;
  return `It is already stale: ${files} changed during the run. Have git ignore whatever the checks write.`;
}
