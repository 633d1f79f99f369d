import { homedir } from 'node:os';
import * as vscode from 'vscode';
import type { EntryLink, PlaygroundResult } from '../../../server/src/lsp/protocol.ts';
import { HOOK_FILES_GLOB, INSTALL_FOLDER } from '../host-paths.ts';
import { messageOf } from '../messages.ts';
import { banner } from '../pages/html.ts';
import { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { openFile, pollFiles, watchFiles } from '../workspace/files.ts';
import { currentFolder } from '../workspace/folders.ts';
import { isPack } from '../workspace/specs.ts';
import { bundledPackUri, serveBundledPacks } from './bundled-packs.ts';
import { BLANK_FORM, drawForm, type PlaygroundState, readForm, turnOf } from './playground-form.ts';
import { drawResult } from './playground-result.ts';

const TITLE = 'Try the Hook';
const POLL_MS = 1000;

/** Runs the real hook on what the user types, again whenever that, a pack, the hook's config or a pause changes. */
export class Playground implements vscode.Disposable {
  private readonly page: Page;
  private readonly parts: vscode.Disposable;
  private state: PlaygroundState = { ...BLANK_FORM, folder: homedir() };
  private isJudging = false;
  private isOutOfDate = false;
  private sourceWatcher: vscode.Disposable | undefined;
  private pauseEnd: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    extensionUri: vscode.Uri,
  ) {
    this.page = new Page(extensionUri, vscode.ViewColumn.Beside);
    const judge = () => void this.judge();
    const noticeDocument = (document: vscode.TextDocument) => {
      if (isPack(document)) judge();
    };
    this.parts = vscode.Disposable.from(
      this.page.onDidChangeForm((form) => {
        this.state = readForm(form);
        judge();
      }),
      this.page.outlastReload('truthgate.playground', (form) => {
        this.state = form ? readForm(form) : { ...this.state, folder: currentFolderPath() };
        this.page.drawPage(TITLE, () => drawForm(this.state));
      }),
      this.page.onDidChangeVisibility(judge),
      vscode.workspace.onDidChangeTextDocument(({ document }) => noticeDocument(document)),
      vscode.workspace.onDidCloseTextDocument(noticeDocument),
      vscode.workspace.onDidGrantWorkspaceTrust(judge),
      watchFiles(`**/${INSTALL_FOLDER}/**`, judge),
      watchFiles(HOOK_FILES_GLOB, judge),
      serveBundledPacks(),
    );
  }

  open(given: Partial<PlaygroundState> = {}): void {
    const { text, block } = this.state;
    // A block's text stays with its turn, or it would seem to pass.
    const keepsBlock = block !== undefined && given.text === undefined;
    const origin = {
      folder: currentFolderPath(),
      cwd: undefined,
      block: undefined,
      ...(block && { turn: BLANK_FORM.turn }),
    };
    this.state = { ...this.state, ...(!keepsBlock && origin), ...(text === '' && kindForActivePack()), ...given };
    this.page.show(TITLE, () => drawForm(this.state));
  }

  dispose(): void {
    this.stopWatching();
    this.parts.dispose();
  }

  /** One request at a time: whatever is typed meanwhile is judged once, when the answer is in. */
  private async judge(): Promise<void> {
    this.isOutOfDate = true;
    if (this.isJudging) return;
    this.isJudging = true;
    while (this.isOutOfDate && this.page.isOpen) {
      this.isOutOfDate = false;
      await this.showResult(this.state);
    }
    this.isJudging = false;
    if (!this.page.isOpen) this.stopWatching();
  }

  private async showResult(state: PlaygroundState): Promise<void> {
    const { folder, cwd, kind, text, everyRule } = state;
    const { isTrusted } = vscode.workspace;
    try {
      const input = { folder, cwd, kind, text, everyRule, turn: turnOf(state), readsDisk: isTrusted };
      const result = await this.server.request('truthgate/tryHook', input);
      this.watchSourcesOf(result);
      this.page.showOutput(({ link }) =>
        drawResult(state, result, { isTrusted, linkTo: (entry) => link(entry.label, () => this.openEntry(entry)) }),
      );
    } catch (error) {
      this.page.showOutput(() => banner('doubtful', 'Not judged', [messageOf(error)]));
    }
  }

  private openEntry({ path, line, bundled }: EntryLink): Promise<void> {
    return openFile(bundled ? bundledPackUri(path) : path, line, this.page.otherColumn);
  }

  private watchSourcesOf({ sources, pause }: PlaygroundResult): void {
    const judge = () => void this.judge();
    this.sourceWatcher ??= pollFiles(sources, POLL_MS, judge);
    // A pause ends without any file changing.
    clearTimeout(this.pauseEnd);
    if (pause) this.pauseEnd = setTimeout(judge, pause.endsAt - Date.now());
  }

  private stopWatching(): void {
    clearTimeout(this.pauseEnd);
    this.sourceWatcher?.dispose();
    this.sourceWatcher = undefined;
  }
}

function currentFolderPath(): string {
  return currentFolder()?.uri.fsPath ?? homedir();
}

function kindForActivePack(): Pick<PlaygroundState, 'kind'> | undefined {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !isPack(document)) return undefined;
  return { kind: /\/(destructive|allow)\/[^/]+$/.test(document.uri.path) ? 'command' : 'message' };
}
