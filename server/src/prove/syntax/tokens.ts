// Code as tokens that stay the same when only its comments, formatting or types change.
import type { Span } from '../../system/index.ts';
import type { Language } from '../languages/index.ts';
import { type Node, oneOf } from './node.ts';

export interface Token extends Span {
  readonly text: string;
  readonly kind: 'name' | 'literal' | 'sign';
}

export const isString = oneOf(
  'string template_string interpreted_string_literal raw_string_literal string_literal text_block',
);
export const isNumber = oneOf(
  'number integer float int_literal float_literal integer_literal decimal_integer_literal hex_integer_literal decimal_floating_point_literal',
);
export const isBoolean = oneOf('true false boolean_literal');
export const isNothing = oneOf('null undefined none nil null_literal');
const isOtherLiteral = oneOf('regex rune_literal char_literal character_literal');
const isInterpolation = oneOf('interpolation template_substitution');

/** Parentheses are left out, so these are marked to keep `(a + b) * c` apart from `a + b * c`. */
const isOperation = oneOf(
  'binary_expression binary_operator boolean_operator comparison_operator not_operator unary_expression unary_operator ternary_expression conditional_expression await await_expression',
);
const hasOptionalParentheses = oneOf('parenthesized_expression formal_parameters');
const OPTIONAL = new Set([';', ',', '\n', '', 'export']);
const SYNONYMS: Partial<Record<string, string>> = { var: 'const', let: 'const' };

export function isLiteral(node: Node): boolean {
  return isString(node) || isNumber(node) || isBoolean(node) || isNothing(node) || isOtherLiteral(node);
}

/** `visit` sees each node first, and may give the tokens that stand for it. */
export function tokensOf(
  nodes: readonly Node[],
  language: Language,
  visit?: (node: Node) => readonly Token[] | undefined,
): Token[] {
  const tokens: Token[] = [];
  const add = (node: Node) => {
    if (language.isType(node)) return;
    const given = visit?.(node);
    const { start, end, text, children } = node;
    if (given) {
      tokens.push(...given);
    } else if (isLiteral(node)) {
      tokens.push({ start, end, text: isString(node) ? stringKeyOf(node) : text, kind: 'literal' });
    } else if (children.length > 0) {
      const isMarked = isOperation(node);
      if (isMarked) tokens.push({ start, end: start, text: '<(', kind: 'sign' });
      for (const child of children) add(child);
      if (isMarked) tokens.push({ start: end, end, text: ')>', kind: 'sign' });
    } else if (node.isNamed) {
      if (text.trim() !== '') tokens.push({ start, end, text: text.trim(), kind: 'name' });
    } else if (!OPTIONAL.has(text) && !(hasOptionalParentheses(node.parent) && '()'.includes(text))) {
      tokens.push({ start, end, text: SYNONYMS[text] ?? text, kind: 'sign' });
    }
  };
  for (const node of nodes) add(node);
  return tokens;
}

export function keyOf(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

export function textsOf(tokens: readonly Token[], kind: Token['kind']): string[] {
  return tokens.flatMap((token) => (token.kind === kind ? token.text : []));
}

/** The share of their names and literals that two pieces of code have in common, from 0 to 1. */
export function likenessOf(one: readonly Token[], other: readonly Token[]): number {
  const wordsOf = (tokens: readonly Token[]) =>
    new Set(tokens.flatMap(({ text, kind }) => (kind !== 'sign' || /^\w/.test(text) ? text : [])));
  const [first, second] = [wordsOf(one), wordsOf(other)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return (2 * shared) / (first.size + second.size || 1);
}

/** The same for each kind of quote. */
function stringKeyOf({ text, children }: Node): string {
  const [, prefix = '', content = text] = /^(\w*)(?:"""|'''|["'`])([^]*?)(?:"""|'''|["'`])$/.exec(text) ?? [];
  const kind = children.some(isInterpolation) ? '$' : prefix.toLowerCase().replace(/[uf]/, '');
  return `${kind}"${content.replace(/\\(["'`])/g, '$1').replaceAll('\r\n', '\n')}"`;
}
