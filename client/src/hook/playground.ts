import { homedir } from 'node:os';
import * as vscode from 'vscode';
import type { PlaygroundInput, PlaygroundKind } from '../../../server/src/lsp/protocol.ts';
import { messageOf } from '../errors.ts';
import { banner } from '../pages/html.ts';
import { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { openFile, watchFiles } from '../workspace/files.ts';
import { currentFolder } from '../workspace/folders.ts';
import { isPack } from '../workspace/specs.ts';
import { inputForm, resultSection } from './playground-page.ts';

/** Runs the real hook on what the user types, again whenever that, a pack or the hook's config changes. */
export class Playground implements vscode.Disposable {
  private readonly page: Page;
  private readonly parts: vscode.Disposable;
  private trial: PlaygroundInput = { folder: homedir(), kind: 'message', text: '', everyRule: false };
  private isJudging = false;
  private isOutOfDate = false;

  constructor(
    private readonly server: Server,
    extensionUri: vscode.Uri,
  ) {
    this.page = new Page(extensionUri, vscode.ViewColumn.Beside);
    const noticeDocument = (document: vscode.TextDocument) => {
      if (isPack(document)) void this.judge();
    };
    this.parts = vscode.Disposable.from(
      this.page.onDidChangeForm(({ kind, text = '', everyRule }) => {
        this.trial = { ...this.trial, kind: kind as PlaygroundKind, text, everyRule: everyRule !== undefined };
        void this.judge();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => noticeDocument(document)),
      vscode.workspace.onDidCloseTextDocument(noticeDocument),
      watchFiles('**/.claude/truthgate/**', () => void this.judge()),
    );
  }

  open(given: Partial<PlaygroundInput> = {}): void {
    const folder = currentFolder()?.uri.fsPath ?? homedir();
    this.trial = { ...this.trial, folder, ...(this.trial.text === '' && kindForActivePack()), ...given };
    this.page.show('Try the Hook', () => inputForm(this.trial));
  }

  dispose(): void {
    this.parts.dispose();
  }

  /** One request at a time: whatever is typed meanwhile is judged once, when the answer is in. */
  private async judge(): Promise<void> {
    this.isOutOfDate = true;
    if (this.isJudging) return;
    this.isJudging = true;
    while (this.isOutOfDate && this.page.isOpen) {
      this.isOutOfDate = false;
      await this.showResult(this.trial);
    }
    this.isJudging = false;
  }

  private async showResult(trial: PlaygroundInput): Promise<void> {
    try {
      const result = await this.server.request('truthgate/tryHook', trial);
      this.page.showOutput(({ link }) =>
        resultSection(trial, result, ({ label, path, line }) =>
          link(label, () => openFile(path, line, this.page.otherColumn)),
        ),
      );
    } catch (error) {
      this.page.showOutput(() => banner('bad', 'The hook could not be tried', [messageOf(error)]));
    }
  }
}

function kindForActivePack(): Pick<PlaygroundInput, 'kind'> | undefined {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !isPack(document)) return undefined;
  return { kind: /\/(destructive|allow)\/[^/]+$/.test(document.uri.path) ? 'command' : 'message' };
}
