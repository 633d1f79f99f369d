import type * as Yaml from 'yaml';
import { isAlias, isMap, isScalar, isSeq } from 'yaml';
import { quote, type Span } from '../../system/index.ts';
import type { BareValue } from './bare-values.ts';
import type { Mistake } from './mistake.ts';
import type { Item, Mapping, MappingEntry, Scalar, SpecNode } from './nodes.ts';
import { explainDuplicateKeys } from './yaml-mistakes.ts';

/** A part of the spec that was parsed by itself, and where it starts. */
export interface YamlFragment {
  readonly document: Yaml.Document.Parsed;
  readonly offset: number;
}

/** Aliases let a small file stand for a huge one. */
const MAX_ALIASED_KEYS = 1_000_000;
const MAX_DEPTH = 100;

const STYLES: Record<Yaml.Scalar.Type, Scalar['style']> = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_LITERAL: 'block',
  BLOCK_FOLDED: 'block',
};

interface NodeContext {
  readonly offset: number;
  readonly inFlow: boolean;
  readonly depth: number;
}

/** Turns the library's nodes into ours, resolving aliases and merges on the way. */
export class TreeBuilder {
  readonly breaks: Mistake[] = [];
  readonly mistakes: Mistake[] = [];
  private readonly anchors = new Map<string, SpecNode>();
  private readonly bareTexts: ReadonlyMap<number, string>;
  private aliasedKeys = 0;

  /** `list` is the value of the key at `keyStart`, which the outer fragment leaves empty. */
  constructor(
    private readonly text: string,
    bareValues: readonly BareValue[],
    private readonly list?: { readonly keyStart: number; readonly fragments: readonly YamlFragment[] },
  ) {
    this.bareTexts = new Map(bareValues.map(({ span, text }) => [span.start, text]));
  }

  buildRoot({ document: { contents }, offset }: YamlFragment): SpecNode {
    return contents === null ? emptyScalar(offset) : this.build(contents, { offset, inFlow: false, depth: 0 }).value;
  }

  private build(node: Yaml.ParsedNode, context: NodeContext): Item {
    const span = spanOf(node, context);
    if (isAlias(node)) return { value: this.resolve(node, span) ?? emptyScalar(span.start), span };
    if (context.depth > MAX_DEPTH) {
      this.reportBreak(span, `This is nested deeper than the limit of ${MAX_DEPTH} levels.`);
      return { value: emptyScalar(span.start), span };
    }
    const built = isScalar(node) ? this.buildScalar(node, context) : this.buildCollection(node, context);
    const value = node.anchor === undefined ? built : { ...built, isAnchored: true };
    if (node.anchor !== undefined) this.anchors.set(node.anchor, value);
    return { value, span: value.span };
  }

  private buildCollection(node: Yaml.YAMLMap.Parsed | Yaml.YAMLSeq.Parsed, outer: NodeContext): SpecNode {
    const context = { offset: outer.offset, inFlow: node.flow === true, depth: outer.depth + 1 };
    if (isMap(node)) return this.buildMapping(node, context);
    const items = node.items.map((item) => this.build(item, context));
    const { start, end } = spanOf(node, context);
    const span = { start, end: context.inFlow ? end : (items.at(-1)?.span.end ?? start) };
    return { kind: 'sequence', span, items, flow: context.inFlow };
  }

  private buildList(fragments: readonly YamlFragment[]): Item {
    const lists = fragments
      .filter(({ document }) => isSeq(document.contents))
      .map((fragment) => this.buildRoot(fragment));
    const items = lists.flatMap((list) => (list.kind === 'sequence' ? list.items : []));
    const span = { start: lists[0]?.span.start ?? 0, end: lists.at(-1)?.span.end ?? 0 };
    return { value: { kind: 'sequence', span, items, flow: false }, span };
  }

  private buildScalar(node: Yaml.Scalar.Parsed, context: NodeContext): Scalar {
    const { start, end } = spanOf(node, context);
    // A block scalar's range runs on to the next key. Its span ends with its last line.
    const source = this.text.slice(start, end).replace(/(?<![\r\n])[\r\n]+$/, '');
    const bareText = this.bareTexts.get(start);
    const style = bareText === undefined ? STYLES[node.type ?? 'PLAIN'] : 'bare';
    const span = { start, end: start + source.length };
    return { kind: 'scalar', span, source, text: bareText ?? node.source, style, inFlow: context.inFlow };
  }

  private buildMapping(node: Yaml.YAMLMap.Parsed, context: NodeContext): Mapping {
    const entries = new Map<string, MappingEntry>();
    const merges: MappingEntry[] = [];
    const duplicates: MappingEntry[] = [];
    const written = spanOf(node, context);
    let end = written.start;
    for (const pair of node.items) {
      const entry = this.buildEntry(pair.key, pair.value, context);
      end = entry.span.end;
      if (entry.key === '<<') merges.push(entry);
      else if (!entries.has(entry.key)) entries.set(entry.key, entry);
      else duplicates.push(entry);
    }
    const sources = merges.flatMap((merge) => this.mergedMappings(merge));
    const overridden = new Set(sources.flatMap((source) => [...(source.overridden ?? [])]));
    for (const inherited of sources.flatMap((source) => source.entries)) {
      if (entries.has(inherited.key)) overridden.add(inherited.key);
      else entries.set(inherited.key, inherited);
    }
    const span = context.inFlow ? written : { start: written.start, end };
    const mapping: Mapping = {
      kind: 'mapping',
      span,
      entries: [...entries.values()],
      ...(overridden.size > 0 && { overridden }),
      flow: context.inFlow,
    };
    for (const mistake of explainDuplicateKeys(this.text, mapping, duplicates)) this.mistakes.push(mistake);
    return mapping;
  }

  private buildEntry(keyNode: Yaml.ParsedNode, valueNode: Yaml.ParsedNode | null, context: NodeContext): MappingEntry {
    const { value: key, span: keySpan } = this.build(keyNode, context);
    const nothing = emptyScalar(keySpan.end);
    let item = valueNode === null ? { value: nothing, span: nothing.span } : this.build(valueNode, context);
    if (keySpan.start === this.list?.keyStart) item = this.buildList(this.list.fragments);
    const name = key.kind === 'scalar' ? key.text : this.text.slice(keySpan.start, keySpan.end);
    return { key: name, keySpan, value: item.value, span: { start: keySpan.start, end: item.span.end } };
  }

  private mergedMappings({ value, keySpan }: MappingEntry): Mapping[] {
    const sources = value.kind === 'sequence' ? value.items.map((item) => item.value) : [value];
    if (sources.some((source) => source.kind !== 'mapping')) {
      this.reportBreak(keySpan, '"<<" merges mappings only. Give it an alias of one, or a list of them.');
    }
    return sources.filter((source) => source.kind === 'mapping');
  }

  private resolve({ source: name }: Yaml.Alias.Parsed, span: Span): SpecNode | undefined {
    const target = this.anchors.get(name);
    if (target === undefined) {
      this.reportBreak(span, `No anchor ${quote(`&${name}`)} comes before this alias. Define it first.`);
    } else if (this.aliasedKeys <= MAX_ALIASED_KEYS) {
      this.aliasedKeys += keyCount(target);
      if (this.aliasedKeys <= MAX_ALIASED_KEYS) return target;
      this.reportBreak(span, 'Aliases repeat more than the limit of a million keys. Split the spec.');
    }
    return undefined;
  }

  private reportBreak(span: Span, message: string): void {
    this.breaks.push({ code: 'yaml-syntax', span, message });
  }
}

function keyCount(node: SpecNode): number {
  const ownKeys = (value: SpecNode) => (value.kind === 'mapping' ? value.entries.length : 1);
  return node.kind === 'sequence' ? node.items.reduce((sum, item) => sum + ownKeys(item.value), 0) : ownKeys(node);
}

function spanOf({ range }: Yaml.ParsedNode, { offset }: NodeContext): Span {
  return { start: offset + range[0], end: offset + range[1] };
}

function emptyScalar(offset: number): Scalar {
  return { kind: 'scalar', span: { start: offset, end: offset }, source: '', text: '', style: 'plain', inFlow: false };
}
