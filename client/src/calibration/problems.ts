import * as vscode from 'vscode';
import type { Calibration, FileMistake } from '../../../server/src/lsp/protocol.ts';
import { quietly } from '../messages.ts';
import type { Server } from '../server.ts';

const TYPING_PAUSE_MS = 500;
const MOST_SHOWN = 1000;

/** Shows the mistakes that Calibrate finds in a samples file, and looks again as it is edited, until it is closed. */
export class SampleProblems implements vscode.Disposable {
  private readonly problems = vscode.languages.createDiagnosticCollection('truthgate-samples');
  private readonly followed = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (!this.followed.has(document.uri.toString())) return;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void quietly(this.lookAgain(document)), TYPING_PAUSE_MS);
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      this.followed.delete(uri.toString());
      this.problems.delete(uri);
    }),
  );

  constructor(private readonly server: Server) {}

  async examine(samples: vscode.Uri): Promise<{ kind?: Calibration['kind']; mistakes: readonly FileMistake[] }> {
    this.problems.delete(samples);
    const found = await this.server.request('truthgate/readSamples', { path: samples.fsPath });
    if (found.mistakes.length > 0) this.followed.add(samples.toString());
    this.show(samples, found.mistakes);
    return found;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
    this.problems.dispose();
  }

  private async lookAgain(document: vscode.TextDocument): Promise<void> {
    const { uri, version } = document;
    const { mistakes } = await this.server
      .request('truthgate/readSamples', { path: uri.fsPath, text: document.getText() })
      // An emptied file has no mistake in any place.
      .catch(() => ({ mistakes: [] }));
    if (document.version === version && !document.isClosed) this.show(uri, mistakes);
  }

  private show(samples: vscode.Uri, mistakes: readonly FileMistake[]): void {
    this.problems.set(samples, mistakes.slice(0, MOST_SHOWN).map(diagnosticOf));
  }
}

function diagnosticOf({ line, column = 1, message }: FileMistake): vscode.Diagnostic {
  const range = new vscode.Range(line - 1, column - 1, line - 1, Number.MAX_SAFE_INTEGER);
  const diagnostic = new vscode.Diagnostic(range, message.charAt(0).toUpperCase() + message.slice(1));
  diagnostic.source = 'truthgate';
  return diagnostic;
}
