import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { quietly } from './errors.ts';
import type { Server } from './server.ts';
import { watchFiles } from './workspace/files.ts';
import { findSpecs, isPack, isSpec, specPatterns } from './workspace/specs.ts';

/** Starts the server once the workspace has a use for it, and again whenever what counts as a spec changes. */
export function manageServer(server: Server): vscode.Disposable {
  const startIfNeeded = async () => {
    if (!server.isStarted && (await isNeeded())) await server.start();
  };
  const watchForSpecs = () =>
    vscode.Disposable.from(
      ...specPatterns().map((pattern) => watchFiles(pattern, () => void quietly(startIfNeeded()))),
    );
  let specWatcher = watchForSpecs();
  // A client's document selector is fixed when it starts.
  const reselect = () => {
    specWatcher.dispose();
    specWatcher = watchForSpecs();
    void quietly(server.isStarted ? server.restart() : startIfNeeded());
  };

  void quietly(startIfNeeded());
  return vscode.Disposable.from(
    new vscode.Disposable(() => void specWatcher.dispose()),
    vscode.workspace.onDidOpenTextDocument((document) => {
      if (isOurs(document)) void quietly(server.start());
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(reselect),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('truthgate.specFiles')) reselect();
    }),
  );
}

async function isNeeded(): Promise<boolean> {
  const hasHook = ({ uri }: vscode.WorkspaceFolder) => existsSync(join(uri.fsPath, '.claude/truthgate/config.json'));
  if (vscode.workspace.textDocuments.some(isOurs) || vscode.workspace.workspaceFolders?.some(hasHook)) return true;
  return (await findSpecs()).length > 0;
}

function isOurs(document: vscode.TextDocument): boolean {
  return isSpec(document) || isPack(document);
}
