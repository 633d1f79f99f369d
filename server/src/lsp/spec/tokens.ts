import { type SemanticTokens, SemanticTokensBuilder } from 'vscode-languageserver';
import { locate, parsedRegexes, type Scalar, scalarOf } from '../../gate/index.ts';
import { leadingFlags, specOf } from '../../lint/index.ts';
import { type PatternNode, walk } from '../../pattern/index.ts';
import type { Span } from '../../system/index.ts';
import type { OpenDocument } from '../workspace.ts';

export const TOKEN_TYPES = ['regexp', 'keyword', 'operator', 'type', 'number', 'macro', 'comment'] as const;

interface Token {
  readonly span: Span;
  readonly type: (typeof TOKEN_TYPES)[number];
}

/** The token type of the part of a node's text that is in none of its children. */
const TOKEN_TYPE_OF: Record<PatternNode['kind'], Token['type']> = {
  character: 'type',
  sequence: 'comment',
  alternation: 'operator',
  repeat: 'number',
  group: 'operator',
  look: 'keyword',
  anchor: 'keyword',
  backreference: 'macro',
  conditional: 'keyword',
};

/** Colours regexes by their syntax tree, so a `$` that is an anchor looks unlike a dollar sign. */
export function tokensOfSpec(document: OpenDocument): Token[] {
  return specOf(document)
    .entries.flatMap(({ node }) => ['regex', 'not_regex'].flatMap((key) => scalarOf(node, key) ?? []))
    .flatMap(tokensOfRegex);
}

function tokensOfRegex(value: Scalar): Token[] {
  const pattern = parsedRegexes.get(value.text);
  if ('problem' in pattern) return [];
  const types = new Array<Token['type']>(value.text.length).fill('comment');
  for (const node of walk(pattern.tree)) {
    const isLiteral = node.kind === 'character' && node.literal !== undefined && value.text[node.start] !== '[';
    types.fill(isLiteral ? 'regexp' : TOKEN_TYPE_OF[node.kind], node.start, node.end);
  }
  types.fill('macro', 0, leadingFlags(value.text).length);

  const starts = types.flatMap((type, start) => (type === types[start - 1] ? [] : { type, start }));
  return starts.map(({ type, start }, index) => ({
    type,
    span: locate(value, { start, end: starts[index + 1]?.start ?? types.length }),
  }));
}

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
