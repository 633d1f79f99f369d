import {
  CodeActionKind,
  type CodeActionParams,
  type CompletionItem,
  type Connection,
  InsertTextFormat,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { type DocumentKind, isTooLarge, LINTERS } from '../lint/index.ts';
import { codeActionsFor } from './code-actions.ts';
import type { Diagnostics } from './diagnostics.ts';
import { completeInPack } from './pack/completion.ts';
import { hoverInPack } from './pack/hover.ts';
import { foldingOfPack, outlineOfPack } from './pack/outline.ts';
import { completeInSpec } from './spec/completion.ts';
import { hoverInSpec } from './spec/hover.ts';
import { linksInSpec, outlineOfSpec } from './spec/navigation.ts';
import { encodeTokens, TOKEN_TYPES, tokensOfSpec } from './spec/tokens.ts';
import type { OpenDocument, Workspace } from './workspace.ts';

/** A hover can do without its examples, and must not keep the next keystroke waiting. */
const EXAMPLES_MS = 300;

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
  /** Makes the handler of a request. A kind of document that has no query here gets null. */
  function answer<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    queries: Partial<Record<DocumentKind, (document: OpenDocument, params: Params) => Result | undefined>>,
  ) {
    return async (params: Params) => {
      const document = await workspace.document(params.textDocument.uri);
      if (document === undefined || isTooLarge(LINTERS[document.kind], document)) return null;
      return queries[document.kind]?.(document, params) ?? null;
    };
  }
  const fixes = (document: OpenDocument, { range, context: { only = [CodeActionKind.QuickFix] } }: CodeActionParams) =>
    only.includes(CodeActionKind.QuickFix) ? codeActionsFor(document, diagnostics.findingsOf(document), range) : [];
  const forThisEditor = (items: CompletionItem[]) =>
    workspace.capabilities.textDocument?.completion?.completionItem?.snippetSupport ? items : items.map(withoutSnippet);

  connection.onCodeAction(answer({ spec: fixes, pack: fixes }));
  connection.onCompletion(
    answer({
      spec: (document, { position }) => forThisEditor(completeInSpec(document, document.offsetAt(position))),
      pack: (document, { position }) => forThisEditor(completeInPack(document, document.offsetAt(position))),
    }),
  );
  connection.onHover(
    answer({
      spec: (document, { position }) => hoverInSpec(document, document.offsetAt(position), EXAMPLES_MS),
      pack: (document, { position }) => hoverInPack(document, document.offsetAt(position), EXAMPLES_MS),
    }),
  );
  connection.onDocumentLinks(answer({ spec: linksInSpec }));
  connection.onDocumentSymbol(answer({ spec: outlineOfSpec, pack: outlineOfPack }));
  connection.onFoldingRanges(answer({ pack: foldingOfPack }));
  connection.languages.semanticTokens.on(
    answer({ spec: (document) => encodeTokens(document, tokensOfSpec(document)) }),
  );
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
