import {
  CodeActionKind,
  type CompletionItem,
  type Connection,
  InsertTextFormat,
  type SemanticTokens,
  SemanticTokensBuilder,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { type DocumentKind, isTooLarge, LINTERS, type Prove } from '../lint/index.ts';
import { runWithin } from '../system/index.ts';
import { codeActionsFor } from './code-actions.ts';
import type { Diagnostics } from './diagnostics.ts';
import { type LanguageFeatures, type OpenDocument, type Token, TOKEN_TYPES } from './language.ts';
import { completeInPack } from './pack/completion.ts';
import { hoverInPack } from './pack/hover.ts';
import { foldingOfPack, outlineOfPack } from './pack/outline.ts';
import { completeInSpec } from './spec/completion.ts';
import { hoverInSpec } from './spec/hover.ts';
import { linksInSpec, outlineOfSpec } from './spec/navigation.ts';
import { tokensOfSpec } from './spec/tokens.ts';
import type { Workspace } from './workspace.ts';

export const FEATURES: Record<DocumentKind, LanguageFeatures> = {
  spec: {
    complete: completeInSpec,
    hover: hoverInSpec,
    links: linksInSpec,
    outline: outlineOfSpec,
    tokens: tokensOfSpec,
  },
  pack: { complete: completeInPack, hover: hoverInPack, outline: outlineOfPack, folding: foldingOfPack },
};

/** A hover can do without its examples, and must not keep the next keystroke waiting. */
const proveBriefly: Prove = (_key, work) => runWithin(300, work);

export const FEATURE_CAPABILITIES: ServerCapabilities = {
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  completionProvider: { triggerCharacters: [' ', '/', '[', ':'] },
  hoverProvider: true,
  documentLinkProvider: {},
  documentSymbolProvider: { label: 'Truthgate' },
  foldingRangeProvider: true,
  semanticTokensProvider: { legend: { tokenTypes: [...TOKEN_TYPES], tokenModifiers: [] }, full: true },
};

/** Hands each request to the features of the document's kind. */
export function registerFeatures(connection: Connection, workspace: Workspace, diagnostics: Diagnostics): void {
  function answer<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    query: (features: LanguageFeatures, document: OpenDocument, params: Params) => Result | undefined,
  ) {
    return async (params: Params) => {
      const document = await workspace.document(params.textDocument.uri);
      if (document === undefined || isTooLarge(LINTERS[document.kind], document)) return null;
      return query(FEATURES[document.kind], document, params) ?? null;
    };
  }

  connection.onCodeAction(
    answer((_, document, { range, context: { only = [CodeActionKind.QuickFix] } }) =>
      only.includes(CodeActionKind.QuickFix) ? codeActionsFor(document, diagnostics.findingsOf(document), range) : [],
    ),
  );
  connection.onCompletion(
    answer((features, document, { position }) => {
      const items = features.complete?.(document, document.offsetAt(position));
      const takesSnippets = workspace.capabilities.textDocument?.completion?.completionItem?.snippetSupport;
      return takesSnippets ? items : items?.map(withoutSnippet);
    }),
  );
  connection.onHover(
    answer((features, document, { position }) => features.hover?.(document, document.offsetAt(position), proveBriefly)),
  );
  connection.onDocumentLinks(answer((features, document) => features.links?.(document)));
  connection.onDocumentSymbol(answer((features, document) => features.outline?.(document)));
  connection.onFoldingRanges(answer((features, document) => features.folding?.(document)));
  connection.languages.semanticTokens.on(
    answer((features, document) => features.tokens && encodeTokens(document, features.tokens(document))),
  );
}

/** The protocol wants tokens in order, each on one line, and none on top of another. */
function encodeTokens(document: OpenDocument, tokens: readonly Token[]): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  let coveredUpTo = 0;
  for (const { span, type } of tokens.toSorted((a, b) => a.span.start - b.span.start)) {
    if (span.start < coveredUpTo) continue;
    coveredUpTo = span.end;
    for (const { 0: piece, index } of document.text.slice(span.start, span.end).matchAll(/[^\r\n]+/g)) {
      const { line, character } = document.rangeOf({ start: span.start + index, end: span.end }).start;
      builder.push(line, character, piece.length, TOKEN_TYPES.indexOf(type), 0);
    }
  }
  return { data: builder.build().data };
}

/** For an editor that has no snippets: each placeholder becomes its default text. */
function withoutSnippet(item: CompletionItem): CompletionItem {
  const { insertTextFormat, insertText, textEdit, ...rest } = item;
  if (insertTextFormat !== InsertTextFormat.Snippet) return item;
  const plain = (snippet: string) => snippet.replace(/\$\d|\$\{\d[:|]([^,|}]*)[^}]*\}/g, '$1');
  return {
    ...rest,
    insertText: insertText && plain(insertText),
    textEdit: textEdit && { ...textEdit, newText: plain(textEdit.newText) },
  };
}
