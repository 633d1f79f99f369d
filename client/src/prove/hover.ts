import * as vscode from 'vscode';
import { withoutMarkdown } from '../messages.ts';
import { isProblem } from './problems.ts';
import type { Mark } from './proof-run.ts';
import type { Proofs } from './proofs.ts';
import { withoutFlags } from './settings.ts';

export function explainOnHover(proofs: Proofs): vscode.Disposable {
  return vscode.languages.registerHoverProvider(
    { scheme: 'file' },
    {
      provideHover(document, { line }) {
        const marks = proofs.marksIn(document.uri).filter(({ first, last }) => first <= line && line <= last);
        const contents = marks
          .filter(({ finding }) => !finding.fileIsGone || isProblem(finding))
          // The editor shows a problem's message first, and its mutant belongs next to it.
          .toSorted((a, b) => Number(isProblem(b.finding)) - Number(isProblem(a.finding)))
          .map(explain)
          .filter(({ value }) => value !== '');
        return contents.length > 0 ? new vscode.Hover(contents, document.lineAt(line).range) : undefined;
      },
    },
  );
}

function explain({ run, finding }: Mark): vscode.MarkdownString {
  const { message, mutant } = finding;
  // The editor shows a problem's message itself.
  const paragraphs = [isProblem(finding) ? undefined : withoutFlags(message), mutant?.caption].filter(
    (text) => text !== undefined,
  );
  const markdown = new vscode.MarkdownString(paragraphs.map(withoutMarkdown).join('\n\n'));
  if (paragraphs.length === 0) return markdown;
  if (mutant) markdown.appendCodeblock(mutant.diff, 'diff');
  if (run.stale)
    return markdown.appendMarkdown('\n\n*Stale: the project has been edited since. Run Prove Change again.*');
  return run.report ? markdown : markdown.appendMarkdown('\n\n*Prove Change is still running.*');
}
