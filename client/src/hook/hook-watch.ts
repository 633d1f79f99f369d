import { existsSync, type FSWatcher, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import type { HookDiagnosis } from '../../../server/src/lsp/protocol.ts';
import { HOOK_FILES_GLOB, userHookFiles } from '../host-paths.ts';
import { quietly } from '../messages.ts';
import { type Server, workspaceMayHaveHook } from '../server.ts';
import { pollFiles, watchFiles } from '../workspace/files.ts';
import { currentFolder } from '../workspace/folders.ts';
import { isPack } from '../workspace/specs.ts';

const SETTLE_MS = 200;
const POLL_MS = 2000;

/** The doctor's diagnosis of the hook in the current folder, kept up to date whoever changes it. */
export class HookWatch implements vscode.Disposable {
  state: HookDiagnosis | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** Whose diagnosis is being read, or was read last. */
  folder: string | undefined;
  private timer: NodeJS.Timeout | undefined;
  private reading = Promise.resolve();
  private readonly watchers = new Map<string, vscode.Disposable>();
  private installWatchers: FSWatcher[] = [];
  private watchedFolders: readonly string[] = [];
  private readonly listeners = vscode.Disposable.from(
    // When a folder is deleted, nothing is reported of the files in it.
    watchFiles(HOOK_FILES_GLOB, () => this.refresh()),
    pollFiles(userHookFiles(), POLL_MS, () => this.refresh()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.refresh()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
    // A pack can lie outside every folder that is watched.
    vscode.workspace.onDidSaveTextDocument((document) => {
      if (isPack(document)) this.refresh();
    }),
    vscode.window.onDidChangeActiveTextEditor((editor) => {
      if (editor && currentFolder()?.uri.fsPath !== this.folder) this.refresh();
    }),
  );

  constructor(private readonly server: Server) {}

  refresh(delayMs = SETTLE_MS): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void (this.reading = this.reading.then(() => quietly(this.read()))), delayMs);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.watchInstalls([]);
    for (const disposable of [this.listeners, ...this.watchers.values()]) disposable.dispose();
  }

  private async read(): Promise<void> {
    // The request would start the server.
    if (!this.server.isStarted && !workspaceMayHaveHook()) return;
    const timer = this.timer;
    const folder = (this.folder = currentFolder()?.uri.fsPath);
    let state: HookDiagnosis | undefined;
    try {
      const mayRun = vscode.workspace.isTrusted;
      if (folder !== undefined) state = await this.server.request('truthgate/doctor', { folder, mayRun });
    } finally {
      // An earlier "on" must not outlast a diagnosis that failed.
      this.state = state;
      this.changed.fire();
    }
    for (const source of this.state?.setup.sources ?? []) {
      if (this.watchers.has(source)) continue;
      const pattern = new vscode.RelativePattern(source, '*.{json,toml,js}');
      this.watchers.set(
        source,
        watchFiles(pattern, () => this.refresh()),
      );
    }
    // A pause ends without any file changing.
    if (this.state?.pause && this.timer === timer) this.refresh(this.state.pause.endsAt - Date.now() + SETTLE_MS);
    const installs = this.state?.setup.agents.flatMap(({ installs }) => installs.map(({ folder }) => folder));
    // What changed in a folder before it was watched is not reported, so the hook is looked at once more.
    if (this.watchInstalls([...new Set(installs)].flatMap(withPackFolders))) this.refresh();
  }

  /**
   * On Linux the editor's watcher can miss a folder that is made together with its parent, as an install's is.
   * Returns whether any is new.
   */
  private watchInstalls(folders: readonly string[]): boolean {
    const isNew = folders.some((folder) => !this.watchedFolders.includes(folder));
    this.watchedFolders = folders;
    const earlier = this.installWatchers;
    const refresh = () => this.refresh();
    this.installWatchers = folders.map((folder) => watch(folder, refresh).on('error', refresh));
    for (const watcher of earlier) watcher.close();
    return isNew;
  }
}

/** An install's folder and those of its packs, as far as they exist. */
function withPackFolders(install: string): string[] {
  const packs = join(install, 'packs');
  const kinds = existsSync(packs) ? readdirSync(packs).map((name) => join(packs, name)) : [];
  return [install, packs, ...kinds].filter(existsSync);
}
