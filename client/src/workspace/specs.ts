import * as vscode from 'vscode';
import type { TextDocumentFilter } from 'vscode-languageclient';
import type { BundledScheme } from '../../../server/src/lsp/protocol.ts';

export const BUNDLED_SCHEME: BundledScheme = 'truthgate-bundled';

export const PACK_SELECTOR = ['file', BUNDLED_SCHEME].map((scheme) => ({ scheme, language: 'truthgate-pack' }));

// Dependencies and an agent's copies of the project hold specs that are not the user's to run.
const FOREIGN_FOLDERS = ['node_modules', '.git', '.venv', '.cache'];

/** Specs keep the language `yaml`, so they are told by name. Only files count: a diff view must not lint twice. */
export function specSelector(): TextDocumentFilter[] {
  const inFolders = specPatterns().map(({ baseUri, pattern }) => ({ baseUri: baseUri.toString(), pattern }));
  return [...globsFor(undefined), ...inFolders].map((pattern) => ({ scheme: 'file', language: 'yaml', pattern }));
}

export function specPatterns(): vscode.RelativePattern[] {
  return (vscode.workspace.workspaceFolders ?? []).flatMap((folder) =>
    globsFor(folder).map((glob) => new vscode.RelativePattern(folder, glob)),
  );
}

export function isSpec(document: vscode.TextDocument): boolean {
  const patterns = [...globsFor(undefined), ...specPatterns()];
  return patterns.some((pattern) => vscode.languages.match({ scheme: 'file', language: 'yaml', pattern }, document));
}

export function isPack(document: vscode.TextDocument): boolean {
  return vscode.languages.match(PACK_SELECTOR, document) > 0;
}

export function isForeign(file: vscode.Uri): boolean {
  const path = `/${vscode.workspace.asRelativePath(file, false)}`;
  return /\/\.[^/]+\/worktrees\//.test(path) || FOREIGN_FOLDERS.some((folder) => path.includes(`/${folder}/`));
}

/** Every spec of the workspace, and any that is open from outside it, in the order of their paths. */
export async function findSpecs(): Promise<vscode.Uri[]> {
  const found = await Promise.all(specPatterns().map(findOwnFiles));
  const open = vscode.workspace.textDocuments.filter(isSpec).map(({ uri }) => uri);
  const byPath = new Map([...found.flat(), ...open].map((uri) => [uri.fsPath, uri]));
  return [...byPath.values()].sort((a, b) => a.fsPath.localeCompare(b.fsPath));
}

export async function findOwnFiles(pattern: vscode.GlobPattern): Promise<vscode.Uri[]> {
  return vscode.workspace.findFiles(pattern, `**/{${FOREIGN_FOLDERS.join(',')},.*/worktrees}/**`);
}

function globsFor(folder: vscode.WorkspaceFolder | undefined): string[] {
  const globs = vscode.workspace.getConfiguration('truthgate', folder).get<unknown>('specFiles');
  return [globs]
    .flat()
    .filter((glob) => typeof glob === 'string')
    .map((glob) => glob.replace(/^\.\//, ''));
}
