import type { Span } from '../../system/index.ts';

/** A node of a syntax tree as plain data, so that no tree of the parser outlives its parse. */
export interface Node extends Span {
  readonly type: string;
  /** Its role in its parent, such as `condition`. */
  readonly field: string | undefined;
  /** False for a keyword or a sign. */
  readonly isNamed: boolean;
  readonly text: string;
  readonly parent: Node | undefined;
  /** Without comments. */
  readonly children: readonly Node[];
}

/** Makes a test for the node types in a list that is parted by spaces. */
export function oneOf(types: string): (node: Node | undefined) => boolean {
  const known = new Set(types.split(/\s+/));
  return (node) => node !== undefined && known.has(node.type);
}

export function fieldOf(node: Node | undefined, ...fields: string[]): Node | undefined {
  return node?.children.find(({ field }) => field !== undefined && fields.includes(field));
}

export function namedIn(node: Node | undefined): Node[] {
  return node?.children.filter(({ isNamed }) => isNamed) ?? [];
}

/** The node and all that is under it, in the order of the text. It does not go below a node that `enters` refuses. */
export function* descend(top: Node, enters: (node: Node) => boolean = () => true): Generator<Node> {
  const pending = [top];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if (node === top || enters(node)) for (const child of node.children.toReversed()) pending.push(child);
  }
}

/** The nearest first. */
export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

export function withoutParentheses(node: Node): Node {
  const [inner] = namedIn(node);
  return node.type === 'parenthesized_expression' && inner ? withoutParentheses(inner) : node;
}

export const isCall = oneOf('call_expression call method_invocation macro_invocation');

/** What a call calls, as written but without blanks: `log.info`. */
export function calleeOf(call: Node): string {
  const end = (fieldOf(call, 'arguments') ?? call.children.at(-1) ?? call).start;
  return call.text.slice(0, end - call.start).replace(/\s+/g, '');
}

export function argumentsOf(call: Node): Node[] {
  return namedIn(fieldOf(call, 'arguments') ?? call.children.at(-1));
}

export function overlap(one: Span, other: Span): boolean {
  return one.start < other.end && other.start < one.end;
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
