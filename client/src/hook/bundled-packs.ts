import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { BUNDLED_SCHEME } from '../workspace/specs.ts';

/** The bundled packs are compiled into the hook, so an edit would do nothing. They open as read-only documents. */
export function serveBundledPacks(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(BUNDLED_SCHEME, {
    provideTextDocumentContent: ({ fsPath }) => readFile(fsPath, 'utf8'),
  });
}

export function bundledPackUri(path: string): vscode.Uri {
  return vscode.Uri.file(path).with({ scheme: BUNDLED_SCHEME });
}
