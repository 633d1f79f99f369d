import * as vscode from 'vscode';

/** Which specs a request to run is about. */
export function specsOf({ include, exclude = [] }: vscode.TestRunRequest, all: readonly vscode.Uri[]): vscode.Uri[] {
  const paths = include?.map(specPathOf) ?? all.map(({ fsPath }) => fsPath);
  const excluded = exclude.filter(isSpecItem).map(specPathOf);
  return [...new Set(paths)].filter((path) => !excluded.includes(path)).map((path) => vscode.Uri.file(path));
}

/** It goes by ids, since a continuous run's request is older than the items that are drawn now. */
export function asksFor({ include, exclude = [] }: vscode.TestRunRequest, spec: vscode.Uri, id: string): boolean {
  const covers = (item: vscode.TestItem) => specPathOf(item) === spec.fsPath && (isSpecItem(item) || item.id === id);
  return (include?.some(covers) ?? true) && !exclude.some(covers);
}

function specPathOf({ uri, id }: vscode.TestItem): string {
  return uri?.fsPath ?? id;
}

function isSpecItem(item: vscode.TestItem): boolean {
  return item.id === specPathOf(item);
}
