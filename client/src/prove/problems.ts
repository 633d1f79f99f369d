import * as vscode from 'vscode';
import type { ProofFinding } from '../../../server/src/lsp/protocol.ts';
import { openDocument } from '../workspace/files.ts';
import type { Mark } from './proof-run.ts';
import type { Proofs } from './proofs.ts';

const { Warning, Information } = vscode.DiagnosticSeverity;

const PROBLEMS: Partial<Record<ProofFinding['kind'], { code: string; severity: vscode.DiagnosticSeverity }>> = {
  unnoticed: { code: 'unnoticed', severity: Warning },
  weakened: { code: 'weakened', severity: Warning },
  expectation: { code: 'expectation-changed', severity: Information },
  waiver: { code: 'waiver-added', severity: Information },
};

// The editor cuts a range at the end of its line.
const END_OF_LINE = 2 ** 30;

export function listProblems(proofs: Proofs): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('truthgate-prove');
  const list = () => {
    const entries = proofs.marks.flatMap((mark): [vscode.Uri, vscode.Diagnostic[]][] => {
      const diagnostic = diagnosticOf(mark);
      return diagnostic ? [[mark.file, [diagnostic]]] : [];
    });
    collection.clear();
    collection.set(entries);
  };
  // Where a line's text starts is known only once its file is open.
  return vscode.Disposable.from(collection, proofs.onDidChange(list), vscode.workspace.onDidOpenTextDocument(list));
}

export function isProblem({ kind }: ProofFinding): boolean {
  return kind in PROBLEMS;
}

export function diagnosticOf(mark: Mark): vscode.Diagnostic | undefined {
  const { run, finding } = mark;
  const problem = PROBLEMS[finding.kind];
  if (!problem) return undefined;
  const diagnostic = new vscode.Diagnostic(rangeOf(mark), `${run.stale ? '(stale) ' : ''}${finding.message}`);
  return Object.assign(diagnostic, problem, { source: 'truthgate' });
}

function rangeOf({ file, first, last }: Mark): vscode.Range {
  const document = openDocument(file.fsPath);
  if (!document) return new vscode.Range(first, 0, last, END_OF_LINE);
  const lineAt = (line: number) => document.lineAt(Math.min(line, document.lineCount - 1));
  const { lineNumber, firstNonWhitespaceCharacterIndex } = lineAt(first);
  return new vscode.Range(new vscode.Position(lineNumber, firstNonWhitespaceCharacterIndex), lineAt(last).range.end);
}
