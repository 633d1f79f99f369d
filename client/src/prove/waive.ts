import * as vscode from 'vscode';
import type { ProofFinding } from '../../../server/src/lsp/protocol.ts';
import { withoutIcons } from '../messages.ts';
import { answered } from '../workspace/choices.ts';
import { openFile } from '../workspace/files.ts';
import { diagnosticOf } from './problems.ts';
import type { Mark } from './proof-run.ts';
import type { Proofs } from './proofs.ts';
import { commentAbove } from './waiver-edit.ts';

/** Stale findings can be waived too, since the first waiver makes all the others stale. */
export function offerWaivers(proofs: Proofs): vscode.Disposable {
  const provideCodeActions = (document: vscode.TextDocument, { start, end }: vscode.Range) => {
    const lastLine = document.lineCount - 1;
    const actions = proofs
      .marksIn(document.uri)
      .filter(({ first, last }) => Math.min(first, lastLine) <= end.line && start.line <= last)
      .flatMap(actionsFor);
    return [...new Map(actions.map((action) => [action.title, action])).values()];
  };
  return vscode.languages.registerCodeActionsProvider(
    { scheme: 'file' },
    { provideCodeActions },
    { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
  );
}

function actionsFor(mark: Mark): vscode.CodeAction[] {
  const [{ waiver }, diagnostic] = [mark.finding, diagnosticOf(mark)];
  if (!waiver || !diagnostic) return [];
  const title = withoutIcons(`Waive ${waiver.subject}…`);
  const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
  action.diagnostics = [diagnostic];
  action.command = { title, command: 'truthgate.waive', arguments: [mark] };
  return [action];
}

/** Asks for the reason, and writes the waiver as an unsaved edit. */
export async function waive({ run, finding, file }: Mark): Promise<void> {
  const { waiver } = finding;
  if (!waiver) return;
  const reason = await vscode.window.showInputBox({
    title: withoutIcons(`Waive ${waiver.subject}`),
    prompt: 'The reason. Every report on this change lists it.',
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === '' ? 'A waiver without a reason does not count.' : undefined),
  });
  const comment = waiver.start + answered(reason).trim();

  const document = await vscode.workspace.openTextDocument(waiver.inSpec ? run.spec : file);
  // The file may have been edited while the question was open.
  const line = waiver.inSpec ? document.lineCount : run.markOf(finding)?.first;
  if (line === undefined) throw new Error('The lines to waive have been deleted.');
  const { offset, text } = commentAbove(document.getText(), line, comment);
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, document.positionAt(offset), text);
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Error(`The waiver could not be written into ${vscode.workspace.asRelativePath(document.uri)}.`);
  }
  // A waiver in the spec is for a whole file, and any other for all that starts on its line.
  const covers = (other: ProofFinding) =>
    other.waiver?.start === waiver.start &&
    (waiver.inSpec || (other.path === finding.path && other.line === finding.line));
  run.noteWaiver(document.uri, comment, covers);
  if (waiver.inSpec) await openFile(document.uri.fsPath, document.lineCount - 1);
}
