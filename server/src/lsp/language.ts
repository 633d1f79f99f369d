import type {
  CompletionItem,
  DocumentLink,
  DocumentSymbol,
  FoldingRange,
  Hover,
  Position,
  Range,
} from 'vscode-languageserver';
import type { DocumentKind, Levels, LintSource, Prove } from '../lint/index.ts';
import type { Span } from '../system/index.ts';

/** What the editor offers in one kind of document, besides findings and their fixes. */
export interface LanguageFeatures {
  complete?(document: OpenDocument, offset: number): CompletionItem[];
  hover?(document: OpenDocument, offset: number, prove: Prove): Hover | undefined;
  links?(document: OpenDocument): DocumentLink[];
  outline?(document: OpenDocument): DocumentSymbol[];
  folding?(document: OpenDocument): FoldingRange[];
  tokens?(document: OpenDocument): Token[];
}

/** One version of a document. Each edit makes a new object, so a WeakMap can hold what was parsed from it. */
export interface OpenDocument extends LintSource {
  readonly uri: string;
  readonly version: number;
  readonly kind: DocumentKind;
  readonly levels: Levels;
  offsetAt(position: Position): number;
  rangeOf(span: Span): Range;
}

export const TOKEN_TYPES = ['regexp', 'keyword', 'operator', 'type', 'number', 'macro', 'comment'] as const;

export interface Token {
  readonly span: Span;
  readonly type: (typeof TOKEN_TYPES)[number];
}
