import { lastIndexAtOrBefore, type Span } from '../../system/index.ts';

/** A spec's YAML with aliases and merges resolved. A node that is used twice is the same object, with one span. */
export type SpecNode = Scalar | Mapping | YamlSequence;

interface Anchorable {
  /** An alias may use it, so that a change to it can reach other places. */
  readonly isAnchored?: boolean;
}

export interface Scalar extends Anchorable {
  readonly kind: 'scalar';
  /** Covers the quotes, or a block scalar's header, too. */
  readonly span: Span;
  /** What the span holds. */
  readonly source: string;
  /** What that means. Nothing is turned into a number or a boolean before its key is known. */
  readonly text: string;
  /** `bare` is text as written that YAML would reject or read as something else. */
  readonly style: 'plain' | 'bare' | 'single' | 'double' | 'block';
  readonly inFlow: boolean;
}

export interface Mapping extends Anchorable {
  readonly kind: 'mapping';
  readonly span: Span;
  readonly entries: readonly MappingEntry[];
  /** The keys that are given more than once through merges. Without its entry, such a key has the next value. */
  readonly overridden?: ReadonlySet<string>;
  readonly flow: boolean;
}

export interface MappingEntry {
  readonly key: string;
  readonly keySpan: Span;
  readonly value: SpecNode;
  /** From the key to the end of what is written after it, which may be an alias. */
  readonly span: Span;
}

export interface YamlSequence extends Anchorable {
  readonly kind: 'sequence';
  readonly span: Span;
  readonly items: readonly Item[];
  readonly flow: boolean;
}

export interface Item {
  readonly value: SpecNode;
  /** Where the item is written, which for an alias is not where its value is. */
  readonly span: Span;
}

export function entryOf(node: SpecNode | undefined, key: string): MappingEntry | undefined {
  return node?.kind === 'mapping' ? node.entries.find((entry) => entry.key === key) : undefined;
}

/** The scalar under `key`, unless the key is absent, has nothing after it, or holds a collection. */
export function scalarOf(node: SpecNode | undefined, key: string): Scalar | undefined {
  const value = entryOf(node, key)?.value;
  return value?.kind === 'scalar' && !isEmpty(value) ? value : undefined;
}

export function isEmpty(node: SpecNode): boolean {
  return node.kind === 'scalar' && node.source === '';
}

/** One step down the tree. `entry` is there if the node is a value in a mapping. */
interface PathNode {
  readonly node: SpecNode;
  readonly entry?: MappingEntry;
}

/** The nodes from `tree` down to the one that is written at `offset`. The last may be an entry's, hit on its key. */
export function pathTo(tree: SpecNode, offset: number): PathNode[] {
  const holds = ({ span }: { span: Span }) => span.start <= offset && offset <= span.end;
  const steps: PathNode[] = [{ node: tree }];
  for (let node = tree; node.kind !== 'scalar' && holds(node);) {
    const entry = node.kind === 'mapping' ? node.entries.find(holds) : undefined;
    const child = node.kind === 'sequence' ? itemAt(node.items, offset) : entry;
    if (child === undefined || !holds(child)) break;
    node = child.value;
    steps.push({ node, entry });
  }
  return steps;
}

function itemAt(items: readonly Item[], offset: number): Item | undefined {
  return items[lastIndexAtOrBefore(items, offset, (item) => item.span.start)];
}
