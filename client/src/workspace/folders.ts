import { dirname, isAbsolute, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import { answered } from './choices.ts';

/** The folder for a command that writes or runs something. Among several it asks, and never guesses. */
export async function chooseFolder(placeHolder: string): Promise<vscode.WorkspaceFolder> {
  const [first, ...others] = vscode.workspace.workspaceFolders ?? [];
  if (!first) throw new Error('This command works on a project. Open a folder first.');
  if (others.length === 0) return first;
  return answered(await vscode.window.showWorkspaceFolderPick({ placeHolder, ignoreFocusOut: true }));
}

/** The folder of the file being edited, or else the first. */
export function currentFolder(): vscode.WorkspaceFolder | undefined {
  const file = vscode.window.activeTextEditor?.document.uri;
  return (file && vscode.workspace.getWorkspaceFolder(file)) ?? vscode.workspace.workspaceFolders?.[0];
}

/** The project that a file belongs to: its workspace folder, or else the folder that holds it. */
export function projectOf(file: vscode.Uri): string {
  return vscode.workspace.getWorkspaceFolder(file)?.uri.fsPath ?? dirname(file.fsPath);
}

export function isInside(folder: string, file: vscode.Uri): boolean {
  const path = relative(folder, file.fsPath);
  return file.scheme === 'file' && !isAbsolute(path) && path.split(sep)[0] !== '..';
}

/** Whether a change to `file` could change what checks find. A run's own receipt cannot, nor can git's records. */
export function isProjectFile(folder: string, file: vscode.Uri): boolean {
  return isInside(folder, file) && !isRecord(relative(folder, file.fsPath));
}

export function isRecord(path: string): boolean {
  return /(^|[\\/])\.(truthgate|git)([\\/]|$)/.test(path);
}

/** The engines name files in full. On a page about one project, the path from its folder reads better. */
export function withRelativePaths(text: string, folder: string): string {
  return dirname(folder) === folder ? text : text.replaceAll(folder + sep, '');
}
