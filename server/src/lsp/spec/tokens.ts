import { locate, parsedRegexes, type Scalar, scalarOf } from '../../gate/index.ts';
import { leadingFlags, specOf } from '../../lint/index.ts';
import { type PatternNode, walk } from '../../pattern/index.ts';
import type { OpenDocument, Token } from '../language.ts';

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
