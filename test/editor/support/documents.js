import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './eventually.js';
import { run, vscode } from './workbench.js';

export function pathOf(name, folder = 0) {
  return join(vscode.workspace.workspaceFolders[folder].uri.fsPath, name);
}

export function read(name, folder) {
  return readFileSync(pathOf(name, folder), 'utf8');
}

export async function open(name, folder) {
  await run('vscode.open', vscode.Uri.file(pathOf(name, folder)), { preview: false });
  return eventually(() => {
    const document = vscode.window.activeTextEditor?.document;
    assert.equal(document?.fileName, pathOf(name, folder));
    return document;
  });
}

/** Changes the text in the editor, and leaves it unsaved. */
export async function replace(document, before, after) {
  const start = document.getText().indexOf(before);
  assert.ok(start >= 0, `${document.fileName} does not hold ${before}`);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(
    document.uri,
    new vscode.Range(document.positionAt(start), document.positionAt(start + before.length)),
    after,
  );
  assert.ok(await vscode.workspace.applyEdit(edit));
}

/** Focuses the active editor, with its cursor at the end of `text`. */
export async function placeCursor(document, text) {
  assert.ok(document.getText().includes(text), `${document.fileName} does not hold ${text}`);
  const end = document.positionAt(document.getText().indexOf(text) + text.length);
  vscode.window.activeTextEditor.selection = new vscode.Selection(end, end);
  await run('workbench.action.focusActiveEditorGroup');
}

export function findingsIn(document) {
  return vscode.languages.getDiagnostics(document.uri).filter(({ source }) => source === 'truthgate');
}

/** Waits until the document's findings have just these codes, in the order of the text. */
export function hasFindings(document, codes) {
  return eventually(() => {
    const findings = findingsIn(document).toSorted((a, b) => a.range.start.compareTo(b.range.start));
    assert.deepEqual(
      findings.map(({ code }) => code.value),
      codes,
    );
    return findings;
  });
}

/** Waits until the active editor shows a file whose path matches, and returns the text of the cursor's line. */
export function cursorLineIn(pattern) {
  return eventually(() => {
    const { document, selection } = vscode.window.activeTextEditor ?? assert.fail('No editor is active.');
    assert.match(document.uri.path, pattern);
    return document.lineAt(selection.active.line).text;
  });
}
