import { readFileSync, unwatchFile, watchFile } from 'node:fs';
import * as vscode from 'vscode';
import { isRecord } from './folders.ts';

/** Opens a file, with the cursor on `line` (counted from 1) if one is given. */
export async function openFile(
  file: string | vscode.Uri,
  line?: number,
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
  // After `showTextDocument` the file counts as open for minutes, and its findings would outlast its tab.
  await vscode.commands.executeCommand('vscode.open', typeof file === 'string' ? vscode.Uri.file(file) : file, {
    selection,
    viewColumn,
  });
}

/** The engines read from disk, so what the user sees is saved before they run. */
export async function saveIfEdited(path: string): Promise<void> {
  const document = openDocument(path);
  if (document?.isDirty && !(await document.save())) {
    throw new Error(`${vscode.workspace.asRelativePath(path)} has changes that could not be saved. Save it first.`);
  }
}

export async function saveEditedFiles(): Promise<void> {
  for (const { fsPath } of editedFiles()) await saveIfEdited(fsPath);
}

/** The files with unsaved edits that a run could read. A receipt log is never among them. */
export function editedFiles(): vscode.Uri[] {
  const edited = vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => uri);
  return edited.filter((file) => file.scheme === 'file' && !isRecord(file.fsPath));
}

export function openDocument(path: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'file' && uri.fsPath === path);
}

/** The text in the editor, or else on disk. Undefined when there is no such file. */
export function currentText({ fsPath }: vscode.Uri): string | undefined {
  try {
    return openDocument(fsPath)?.getText() ?? readFileSync(fsPath, 'utf8');
  } catch {
    return undefined;
  }
}

/** Calls `listener` when a file that matches is created, changed or deleted. */
export function watchFiles(pattern: vscode.GlobPattern, listener: (file: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(listener);
  return watcher;
}

/** The same for files whose folders may not exist yet. The editor's watcher misses one that is made with its folder. */
export function pollFiles(paths: readonly string[], interval: number, listener: () => void): vscode.Disposable {
  for (const path of paths) watchFile(path, { interval, persistent: false }, listener);
  return new vscode.Disposable(() => paths.forEach((path) => unwatchFile(path, listener)));
}
