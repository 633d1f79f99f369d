import { type SemanticTokens, SemanticTokensBuilder } from 'vscode-languageserver';
import { type OpenDocument, type Token, TOKEN_TYPES } from './language.ts';

/** The protocol wants tokens in order, each on one line, and none on top of another. */
export function encodeTokens(document: OpenDocument, tokens: readonly Token[]): SemanticTokens {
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
