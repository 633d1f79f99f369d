import { type CodeAction, CodeActionKind, type Range } from 'vscode-languageserver';
import { type Finding, LINTERS, silencingFixes } from '../lint/index.ts';
import { type Fix, lineAt, uniqueBy } from '../system/index.ts';
import { diagnosticOf } from './diagnostics.ts';
import type { OpenDocument } from './workspace.ts';

/** Bounds the menu when a whole document is selected. */
const MOST_FINDINGS = 50;

/** The fixes of the findings in `range`. A finding can be one character wide, so its line will do otherwise. */
export function codeActionsFor(document: OpenDocument, findings: readonly Finding[], range: Range): CodeAction[] {
  const touching = (start: number, end: number) =>
    findings.filter(({ span }) => span.start <= end && start <= span.end);
  const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
  const direct = touching(start, end);
  const chosen =
    direct.length > 0 ? direct : touching(lineAt(document.text, start).start, lineAt(document.text, end).end);
  const offered = chosen.slice(0, MOST_FINDINGS);
  const silencing = (finding: Finding) => silencingFixes(LINTERS[document.kind], document, finding);
  const actions = [
    ...offered.flatMap((finding) => finding.fixes.map((fix, index) => actionOf(document, finding, fix, index === 0))),
    ...offered.flatMap((finding) => silencing(finding).map((fix) => actionOf(document, finding, fix, false))),
  ];
  return uniqueBy(actions, (action) => action.title + JSON.stringify(action.edit));
}

function actionOf(document: OpenDocument, finding: Finding, { title, edits }: Fix, isPreferred: boolean): CodeAction {
  const changes = edits.map(({ span, text }) => ({ range: document.rangeOf(span), newText: text }));
  return {
    title,
    kind: CodeActionKind.QuickFix,
    isPreferred,
    diagnostics: [diagnosticOf(document, finding)],
    edit: { changes: { [document.uri]: changes } },
  };
}
