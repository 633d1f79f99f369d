import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import type { GateReport } from '../../../server/src/lsp/protocol.ts';
import { watchFiles } from '../workspace/files.ts';
import { isProjectFile, projectOf } from '../workspace/folders.ts';

export interface SpecResult {
  readonly spec: vscode.Uri;
  readonly report: GateReport;
  /** A file of the project has been edited since. */
  readonly stale: boolean;
  readonly endedAt: number;
}

/** The latest result of each spec, and whether it still holds. */
export class GateResults implements vscode.Disposable {
  private readonly bySpec = new Map<string, SpecResult>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly edits = new Map<string, number>();
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) this.noticeEdit(document.uri);
    }),
    watchFiles('**', (file) => this.noticeChangeOnDisk(file)),
  );

  get all(): SpecResult[] {
    return [...this.bySpec.values()];
  }

  /** Call this as a run starts, and what it returns as the run ends: an edit in between makes the result stale. */
  expect(spec: vscode.Uri): (report: GateReport) => void {
    const editsBefore = this.edits.get(spec.fsPath) ?? 0;
    this.edits.set(spec.fsPath, editsBefore);
    return (report) =>
      this.record({ spec, report, stale: this.edits.get(spec.fsPath) !== editsBefore, endedAt: Date.now() });
  }

  forget(spec: vscode.Uri): void {
    if (this.bySpec.delete(spec.fsPath)) this.changed.fire();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private noticeEdit(file: vscode.Uri): void {
    for (const [path, count] of this.edits) {
      if (!belongsWith(file, vscode.Uri.file(path))) continue;
      this.edits.set(path, count + 1);
      const result = this.bySpec.get(path);
      if (result && !result.stale) this.record({ ...result, stale: true });
    }
  }

  /** An agent edits files that are not open. What the checks themselves wrote is older than their result. */
  private noticeChangeOnDisk(file: vscode.Uri): void {
    for (const result of this.all.filter(({ spec, stale }) => !stale && belongsWith(file, spec))) {
      if (changedAt(file.fsPath) > result.endedAt) this.record({ ...result, stale: true });
    }
  }

  private record(result: SpecResult): void {
    this.bySpec.set(result.spec.fsPath, result);
    this.changed.fire();
  }
}

export function belongsWith(file: vscode.Uri, spec: vscode.Uri): boolean {
  return isProjectFile(projectOf(spec), file);
}

/** A deletion changes the time of the folder above the file. */
function changedAt(path: string): number {
  try {
    return statSync(path).ctimeMs;
  } catch {
    return dirname(path) === path ? 0 : changedAt(dirname(path));
  }
}
