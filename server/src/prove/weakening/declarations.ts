// How each language declares a test, a group of tests and a helper.
import { attributesOf } from '../languages/rust.ts';
import { argumentsOf, calleeOf, fieldOf, isCall, type Node } from '../syntax/node.ts';
import type { ParsedFile } from '../syntax/parser.ts';
import { nameOfFunction } from '../syntax/statements.ts';
import { isString } from '../syntax/tokens.ts';

export interface Declaration {
  readonly kind: 'test' | 'group' | 'helper';
  readonly name: string;
  /** With its decorators and attributes. */
  readonly nodes: readonly Node[];
  readonly title: Node | undefined;
  readonly body: Node | undefined;
}

const MODIFIERS = String.raw`(\.\w+|\(.*\)|\x60.*\x60)*$`;
const GROUP_CALL = new RegExp(String.raw`^(test\.)?[xf]?(describe|suite|context)${MODIFIERS}`);
const TEST_CALL = new RegExp(String.raw`^([xf]?(it|test|specify)|(t|tap|Deno|QUnit)\.test)${MODIFIERS}`);
const NOT_A_TEST = /\.(before|after|use|extend|step|each$|for$|skipIf$|runIf$|setTimeout)/;
const GO_TEST = /^(Test(?!Main$)|Fuzz|Example)($|[^a-z])/;
const TEST_ATTRIBUTE = /#\[([\w:]+::)?(rs)?test\b|@(Parameterized|Repeated)?Test\b/;

export function declarationAt(node: Node, { language, path }: ParsedFile): Declaration | undefined {
  if (isCall(node)) return /\.[cm]?[jt]sx?$/.test(path) ? declaredByCall(node, language.isFunction) : undefined;
  const isClass = language.isClass(node);
  if (!isClass && !language.isFunction(node)) return undefined;
  const name = isClass ? fieldOf(node, 'name')?.text : nameOfFunction(node);
  if (name === undefined) return undefined;

  const nodes = node.parent?.type === 'decorated_definition' ? [node.parent] : [...attributesOf(node), node];
  const title = fieldOf(node, 'name');
  const body = fieldOf(node, 'body');
  const head = [...attributesOf(node), ...node.children.filter(({ type }) => type === 'modifiers')];
  const isTest =
    head.some(({ text }) => TEST_ATTRIBUTE.test(text)) ||
    (node.type === 'function_definition' && name.startsWith('test') && !/@[\w.]*fixture/.test(nodes[0]?.text ?? '')) ||
    (path.endsWith('_test.go') && GO_TEST.test(name));
  return { kind: isClass ? 'group' : isTest ? 'test' : 'helper', name, nodes, title, body };
}

function declaredByCall(call: Node, isFunction: (node: Node) => boolean): Declaration | undefined {
  // The first call of `test.each(rows)(title, body)` is a part of the second.
  if (call.field === 'function' || !/^[\w.]*(it|test|specify|describe|suite|context)\b/.test(call.text))
    return undefined;
  const callee = calleeOf(call);
  const kind = GROUP_CALL.test(callee)
    ? 'group'
    : TEST_CALL.test(callee) && !NOT_A_TEST.test(callee.replace(/\(.*/, '('))
      ? 'test'
      : undefined;
  const [first, ...rest] = argumentsOf(call);
  const body = fieldOf(
    [first, ...rest].findLast((one) => one && isFunction(one)),
    'body',
  );
  if (!kind || !first || (!body && !isString(first))) return undefined;
  const title = isFunction(first) ? undefined : first;
  const name = title && isString(title) ? title.text.slice(1, -1).replace(/\\(.)/g, '$1') : (title?.text ?? callee);
  return { kind, name, nodes: [call], title, body };
}
