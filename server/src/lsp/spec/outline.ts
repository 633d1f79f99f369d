import { type DocumentSymbol, SymbolKind } from 'vscode-languageserver';
import { scalarOf } from '../../gate/index.ts';
import { specOf } from '../../lint/index.ts';
import { printable, shorten } from '../../system/index.ts';
import type { OpenDocument } from '../language.ts';

export function outlineOfSpec(document: OpenDocument): DocumentSymbol[] {
  return specOf(document).entries.map(({ node, span, name, enabled }) => {
    const subject = scalarOf(node, 'run') ?? scalarOf(node, 'path');
    const nameSpan = scalarOf(node, 'name')?.span;
    // An inherited name is written outside the check.
    const isOwnName = nameSpan !== undefined && span.start <= nameSpan.start && nameSpan.end <= span.end;
    return {
      name: oneLine(name) || 'unnamed check',
      detail: enabled ? oneLine(subject?.text) : 'disabled',
      kind: scalarOf(node, 'type')?.text === 'command' ? SymbolKind.Function : SymbolKind.File,
      range: document.rangeOf(span),
      selectionRange: document.rangeOf(isOwnName ? nameSpan : span),
    };
  });
}

function oneLine(text = ''): string {
  return printable(shorten(text.trim(), 120));
}
