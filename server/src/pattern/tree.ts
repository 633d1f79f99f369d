import type { Span } from '../system/index.ts';
import type { CharacterSet } from './characters.ts';

export type RegexDialect = 'python' | 'ere';

export interface Pattern {
  readonly source: string;
  readonly dialect: RegexDialect;
  readonly ignoreCase: boolean;
  readonly tree: PatternNode;
}

/** Why a pattern does not compile, and where in its source. */
export interface PatternError extends Span {
  readonly problem: string;
}

/** One tree serves both dialects. Flags are already applied, and each node spans its own source. */
export type PatternNode =
  Character | Sequence | Alternation | Repeat | Group | Look | Anchor | Backreference | Conditional;

export interface Character extends Span {
  readonly kind: 'character';
  readonly set: CharacterSet;
  /** Set when the source names one character, which then matches in either case if case is ignored. */
  readonly literal?: string;
}

interface Sequence extends Span {
  readonly kind: 'sequence';
  readonly items: readonly PatternNode[];
}

export interface Alternation extends Span {
  readonly kind: 'alternation';
  readonly options: readonly PatternNode[];
}

export interface Repeat extends Span {
  readonly kind: 'repeat';
  readonly body: PatternNode;
  readonly min: number;
  readonly max: number;
  readonly mode: 'greedy' | 'lazy' | 'possessive';
}

export interface Group extends Span {
  readonly kind: 'group';
  readonly body: PatternNode;
  /** The number that a backreference uses. Groups that do not capture have none. */
  readonly index?: number;
  readonly atomic?: boolean;
}

export interface Look extends Span {
  readonly kind: 'look';
  readonly body: PatternNode;
  readonly behind: boolean;
  readonly negative: boolean;
}

type AnchorName =
  | 'text-start'
  | 'text-end'
  | 'text-end-or-final-newline'
  | 'line-start'
  | 'line-end'
  | 'word-boundary'
  | 'not-word-boundary'
  | 'word-start'
  | 'word-end';

export interface Anchor extends Span {
  readonly kind: 'anchor';
  readonly name: AnchorName;
  /** The same test as lookarounds, so that engines need no case for each anchor. `walk` does not enter it. */
  readonly meaning: PatternNode;
}

export interface Backreference extends Span {
  readonly kind: 'backreference';
  readonly index: number;
  readonly ignoreCase: boolean;
  readonly width: Width;
}

export interface Conditional extends Span {
  readonly kind: 'conditional';
  readonly index: number;
  readonly ifSet: PatternNode;
  readonly ifUnset: PatternNode;
}

export interface Width {
  readonly min: number;
  readonly max: number;
}

export function childrenOf(node: PatternNode): readonly PatternNode[] {
  switch (node.kind) {
    case 'sequence':
      return node.items;
    case 'alternation':
      return node.options;
    case 'repeat':
    case 'group':
    case 'look':
      return [node.body];
    case 'conditional':
      return [node.ifSet, node.ifUnset];
    default:
      return [];
  }
}

/** A copy of the node with `change` applied to each of its children. */
export function mapChildren(node: PatternNode, change: (child: PatternNode) => PatternNode): PatternNode {
  switch (node.kind) {
    case 'sequence':
      return { ...node, items: node.items.map(change) };
    case 'alternation':
      return { ...node, options: node.options.map(change) };
    case 'repeat':
    case 'group':
    case 'look':
      return { ...node, body: change(node.body) };
    case 'conditional':
      return { ...node, ifSet: change(node.ifSet), ifUnset: change(node.ifUnset) };
    default:
      return node;
  }
}

/** The node and everything in it, in source order. */
export function walk(node: PatternNode): PatternNode[] {
  const nodes: PatternNode[] = [];
  const visit = (current: PatternNode): void => {
    nodes.push(current);
    childrenOf(current).forEach(visit);
  };
  visit(node);
  return nodes;
}

/** How many characters a match of the node can hold. */
export function widthOf(node: PatternNode): Width {
  switch (node.kind) {
    case 'character':
      return { min: 1, max: 1 };
    case 'look':
    case 'anchor':
      return { min: 0, max: 0 };
    case 'backreference':
      return node.width;
    case 'repeat': {
      const { min, max } = widthOf(node.body);
      return { min: min * node.min, max: max === 0 || node.max === 0 ? 0 : max * node.max };
    }
    case 'group':
    case 'sequence':
      return childrenOf(node)
        .map(widthOf)
        .reduce((sum, part) => ({ min: sum.min + part.min, max: sum.max + part.max }), { min: 0, max: 0 });
    case 'alternation':
    case 'conditional':
      return childrenOf(node)
        .map(widthOf)
        .reduce((a, b) => ({ min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) }));
  }
}
