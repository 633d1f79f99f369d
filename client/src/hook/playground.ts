import { homedir } from 'node:os';
import * as vscode from 'vscode';
import type { Trial, TrialKind } from '../../../server/src/lsp/protocol.ts';
import { messageOf } from '../errors.ts';
import { banner } from '../pages/html.ts';
import { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { openFile, watchFiles } from '../workspace/files.ts';
import { currentFolder } from '../workspace/folders.ts';
import { isPack } from '../workspace/specs.ts';
import { trialForm, trialResult } from './playground-page.ts';

/** Runs the real hook on what the user types, again whenever that, a pack or the hook's config changes. */
export class Playground implements vscode.Disposable {
  private readonly page: Page;
  private readonly parts: vscode.Disposable;
  private trial: Trial = { folder: homedir(), kind: 'message', text: '', everyRule: false };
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
        this.trial = { ...this.trial, kind: kind as TrialKind, text, everyRule: everyRule !== undefined };
        void this.judge();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => noticeDocument(document)),
      vscode.workspace.onDidCloseTextDocument(noticeDocument),
      watchFiles('**/.claude/truthgate/**', () => void this.judge()),
    );
  }

  open(given: Partial<Trial> = {}): void {
    const folder = currentFolder()?.uri.fsPath ?? homedir();
    this.trial = { ...this.trial, folder, ...(this.trial.text === '' && kindForActivePack()), ...given };
    this.page.show('Try the Hook', () => trialForm(this.trial));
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

  private async showResult(trial: Trial): Promise<void> {
    try {
      const result = await this.server.request('truthgate/tryHook', trial);
      this.page.showOutput(({ link }) =>
        trialResult(trial, result, ({ label, path, line }) =>
          link(label, () => openFile(path, line, this.page.otherColumn)),
        ),
      );
    } catch (error) {
      this.page.showOutput(() => banner('bad', 'The hook could not be tried', [messageOf(error)]));
    }
  }
}

function kindForActivePack(): Pick<Trial, 'kind'> | undefined {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !isPack(document)) return undefined;
  return { kind: /\/(destructive|allow)\/[^/]+$/.test(document.uri.path) ? 'command' : 'message' };
}
