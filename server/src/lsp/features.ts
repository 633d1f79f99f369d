import {
  CodeActionKind,
  type Connection,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { type DocumentKind, isTooLarge, LINTERS, type Prove } from '../lint/index.ts';
import { runWithin } from '../system/index.ts';
import { codeActionsFor } from './code-actions.ts';
import type { Diagnostics } from './diagnostics.ts';
import { type LanguageFeatures, type OpenDocument, TOKEN_TYPES } from './language.ts';
import { packFeatures } from './pack/index.ts';
import { encodeTokens } from './semantic-tokens.ts';
import { withoutSnippet } from './snippets.ts';
import { specFeatures } from './spec/index.ts';
import type { Workspace } from './workspace.ts';

const FEATURES: Record<DocumentKind, LanguageFeatures> = { spec: specFeatures, pack: packFeatures };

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
