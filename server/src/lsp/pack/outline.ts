import { type DocumentSymbol, type FoldingRange, SymbolKind } from 'vscode-languageserver';
import { annotationsOf, entriesByHeader, type Header, parsePack, type WrittenEntry } from '../../packs/index.ts';
import { lineAt, plural, shorten } from '../../system/index.ts';
import type { OpenDocument } from '../workspace.ts';

export function outlineOfPack(document: OpenDocument): DocumentSymbol[] {
  const entrySymbol = (entry: WrittenEntry): DocumentSymbol => ({
    name: shorten(entry.text, 100),
    detail: annotationsOf(entry, 'why')[0]?.text,
    kind: SymbolKind.String,
    range: document.rangeOf({
      start: lineAt(document.text, (entry.annotations[0] ?? entry).start).start,
      end: entry.end,
    }),
    selectionRange: document.rangeOf(entry),
  });
  return [...sectionsOf(document)].flatMap(([header, entries]) => {
    if (!header) return entries.map(entrySymbol);
    const line = lineAt(document.text, header.start);
    return {
      // The protocol does not allow an empty name.
      name: header.text || '[]',
      detail: plural(entries.length, 'entry', 'entries'),
      kind: SymbolKind.Namespace,
      range: document.rangeOf({ start: line.start, end: (entries.at(-1) ?? line).end }),
      selectionRange: document.rangeOf(header),
      children: entries.map(entrySymbol),
    };
  });
}

/** A section folds under its header, and an entry's annotations under the first of them. */
export function foldingOfPack(document: OpenDocument): FoldingRange[] {
  const fold = (first?: { line: number }, last?: { line: number }): FoldingRange[] =>
    first && last && last.line > first.line ? [{ startLine: first.line - 1, endLine: last.line - 1 }] : [];
  return [...sectionsOf(document)].flatMap(([header, entries]) => [
    ...fold(header, entries.at(-1)),
    ...entries
      .flatMap(({ annotations }) => fold(annotations[0], annotations.at(-1)))
      .map((range) => ({ ...range, kind: 'comment' })),
  ]);
}

function sectionsOf({ text }: OpenDocument): Map<Header | undefined, WrittenEntry[]> {
  return entriesByHeader(parsePack(text));
}
