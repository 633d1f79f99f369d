import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type DocumentLink, type DocumentSymbol, SymbolKind } from 'vscode-languageserver';
import { locate, rootOf, type Scalar, scalarOf } from '../../gate/index.ts';
import { specOf } from '../../lint/index.ts';
import { kindOfPath, printable, shorten } from '../../system/index.ts';
import type { OpenDocument } from '../workspace.ts';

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

/** Links the paths that exist. Every target is a `file:` URI, whatever the spec says. */
export function linksInSpec(document: OpenDocument): DocumentLink[] {
  const spec = specOf(document);
  const root = rootOf(spec, document.path);
  const link = (value: Scalar, path: string) => {
    if (value.text === '' || kindOfPath(path) === undefined) return [];
    const range = document.rangeOf(locate(value, { start: 0, end: value.text.length }));
    return [{ range, target: pathToFileURL(path).href }];
  };
  // Checks can share one path through an anchor.
  const paths = new Set(spec.entries.flatMap(({ node }) => scalarOf(node, 'path') ?? scalarOf(node, 'cwd') ?? []));
  return [
    ...(spec.root ? link(spec.root, root) : []),
    ...[...paths].flatMap((value) => link(value, resolve(root, value.text))),
  ];
}
