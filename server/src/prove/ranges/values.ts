// Small changes to one expression.
import type { Language, Replacement } from '../languages/index.ts';
import { fieldOf, type Node, oneOf, withoutParentheses } from '../syntax/node.ts';
import { isBoolean, isNumber, isString } from '../syntax/tokens.ts';

const OPPOSITES: Partial<Record<string, string>> = { true: 'false', false: 'true', True: 'False', False: 'True' };
const BOUNDARIES: Partial<Record<string, string>> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const OPERATORS: Partial<Record<string, string>> = {
  '+': '-',
  '-': '+',
  '*': '/',
  '/': '*',
  '%': '*',
  '&&': '||',
  '||': '&&',
  and: 'or',
  or: 'and',
  '==': '!=',
  '!=': '==',
  '===': '!==',
  '!==': '===',
};
const COMPARES = /^([<>]=?|[=!]==?|!|instanceof|in)$/;

const isOperation = oneOf('binary_expression binary_operator boolean_operator comparison_operator');
const isPredicate = oneOf('comparison_operator not_operator instanceof_expression');

/** Values that differ from this one, and that have its type as far as that is known. */
export function otherValuesOf(written: Node, language: Language, type?: string): Replacement[] {
  const value = withoutParentheses(written);
  const literal = otherLiteral(value);
  if (literal !== undefined) return [literal, ...farValuesOf(value)].map((text) => ({ text }));
  const operator = operatorOf(value)?.text ?? '';
  if (isPredicate(value) || COMPARES.test(operator)) return [{ text: `(${language.not(value.text)})` }];
  return language.otherValues(value, type);
}

export function otherLiteral(node: Node): string | undefined {
  const { text } = node;
  if (isBoolean(node)) return OPPOSITES[text];
  if (isString(node)) return text.replace(/^[^"'`]*("""\r?\n?|'''|["'`])/, '$&~');
  if (!isNumber(node)) return undefined;
  return /^(0|[1-9]\d{0,14})$/.test(text)
    ? String(Number(text) + 1)
    : `(${text} + ${text})`.replace(/^\(0[.x]?0* .*/, '1.0');
}

/** A limit that is off by one passes each test that does not stand on it, and a longer text each that looks for a part. */
export function farValuesOf(node: Node): string[] {
  if (isString(node)) return ['"~"'];
  if (!isNumber(node)) return [];
  const [zero, large] = /^[\d_]+$/.test(node.text) ? ['0', '1000000'] : ['0.0', '1000000.0'];
  return [zero, large].filter((text) => Number(text) !== Number(node.text));
}

/** The change to an operator, if the node is one. */
export function otherOperator(node: Node): { readonly text: string; readonly description: string } | undefined {
  if (node.isNamed || !isOperation(node.parent)) return undefined;
  const [boundary, other] = [BOUNDARIES[node.text], OPERATORS[node.text]];
  if (boundary !== undefined) return { text: boundary, description: 'the boundary is moved' };
  return other === undefined ? undefined : { text: other, description: 'the operator is changed' };
}

/** The operator or an operand of `<` and its like. */
export function isInLimit({ parent }: Node): boolean {
  return isOperation(parent) && parent?.children.some(({ text }) => Object.hasOwn(BOUNDARIES, text)) === true;
}

function operatorOf(node: Node): Node | undefined {
  return /^(binary|unary)_expression$/.test(node.type) ? fieldOf(node, 'operator') : undefined;
}
