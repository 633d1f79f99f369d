import { isAlias, isMap, isScalar, isSeq, parseDocument } from 'yaml';
import type { Alias, ParsedNode, Scalar as YamlScalar, YAMLMap } from 'yaml';
import { applyEdits } from '../../system/edits.ts';
import { quote, type Span } from '../../system/text.ts';
import { findBareValues, type BareValue } from './bare-values.ts';
import type { Mistake } from './mistake.ts';
import type { Entry, Mapping, Scalar, SpecNode } from './nodes.ts';
import { explainSyntaxErrors } from './syntax-errors.ts';

export interface ParsedSpec {
  readonly tree: SpecNode;
  readonly mistakes: readonly Mistake[];
}

/** Aliases let a small file stand for a huge one. */
const MAX_ALIASED_ENTRIES = 1_000_000;

const STYLES: Record<YamlScalar.Type, Scalar['style']> = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_LITERAL: 'block',
  BLOCK_FOLDED: 'block',
};

/** Turns YAML into nodes with spans. Broken text gives as much of a tree as can be made out, and never throws. */
export function parseSpec(text: string): ParsedSpec {
  const bareValues = findBareValues(text);
  const document = parseDocument(asStrictYaml(text, bareValues), {
    schema: 'failsafe',
    prettyErrors: false,
    // The library's own test for duplicates takes quadratic time.
    uniqueKeys: false,
  });
  const builder = new TreeBuilder(text, bareValues);
  const tree = builder.build(document.contents, 0, false);
  return { tree, mistakes: [...explainSyntaxErrors(text, document.errors), ...builder.mistakes] };
}

/** Hides what the Python truthgate accepts and YAML does not. Every offset stays the same. */
function asStrictYaml(text: string, bareValues: readonly BareValue[]): string {
  const fillers = bareValues.map(({ span }) => ({ span, text: 'x'.repeat(span.end - span.start) }));
  const filled = applyEdits(text, fillers).replace(/\r(?!\n)/g, '\n');
  return filled.startsWith('%') ? filled : filled.replace(/^(?:---|\.\.\.)(?=[ \t]*$)/gm, '#  ');
}

class TreeBuilder {
  readonly mistakes: Mistake[] = [];
  private readonly anchors = new Map<string, SpecNode>();
  private readonly bareTexts: ReadonlyMap<number, string>;
  private aliasedEntries = 0;

  constructor(
    private readonly text: string,
    bareValues: readonly BareValue[],
  ) {
    this.bareTexts = new Map(bareValues.map(({ span, text }) => [span.start, text]));
  }

  /** `offset` is where the node would be, if nothing is written. */
  build(node: ParsedNode | null, offset: number, inFlow: boolean): SpecNode {
    if (node === null) return emptyScalar(offset, inFlow);
    if (isAlias(node)) return this.resolve(node) ?? emptyScalar(offset, inFlow);
    const built = this.buildContent(node, inFlow);
    if (node.anchor !== undefined) this.anchors.set(node.anchor, built);
    return built;
  }

  private buildContent(node: Exclude<ParsedNode, Alias.Parsed>, inFlow: boolean): SpecNode {
    if (isMap(node)) return this.buildMapping(node);
    if (isScalar(node)) return this.buildScalar(node, inFlow);
    const flow = isSeq(node) && node.flow === true;
    const items = node.items.map((item) => {
      const value = this.build(item, item.range[0], flow);
      return { value, span: isAlias(item) ? spanOf(item) : value.span };
    });
    const end = flow ? node.range[1] : (items.at(-1)?.span.end ?? node.range[0]);
    return { kind: 'sequence', span: { start: node.range[0], end }, items, flow };
  }

  private buildScalar(node: YamlScalar.Parsed, inFlow: boolean): Scalar {
    const [start, end] = node.range;
    const source = this.text.slice(start, end).trimEnd();
    const bareText = this.bareTexts.get(start);
    const style = bareText === undefined ? STYLES[node.type ?? 'PLAIN'] : 'bare';
    const span = { start, end: start + source.length };
    return { kind: 'scalar', span, source, text: bareText ?? node.source, style, inFlow };
  }

  private buildMapping(node: YAMLMap.Parsed): Mapping {
    const flow = node.flow === true;
    const entries = new Map<string, Entry>();
    const merged: Entry[] = [];
    let end = node.range[0];
    for (const pair of node.items) {
      const key = this.build(pair.key, end, flow);
      const value = this.build(pair.value, key.span.end, flow);
      end = (pair.value && isAlias(pair.value) ? spanOf(pair.value) : value.span).end;
      const name = key.kind === 'scalar' ? key.text : this.text.slice(key.span.start, key.span.end);
      const entry = { key: name, keySpan: key.span, value, span: { start: key.span.start, end } };
      if (name === '<<') for (const inherited of this.mergedEntries(entry)) merged.push(inherited);
      else if (entries.has(name)) this.report(key.span, duplicateKeyMessage(name));
      else entries.set(name, entry);
    }
    for (const entry of merged) if (!entries.has(entry.key)) entries.set(entry.key, entry);
    const span = { start: node.range[0], end: flow ? node.range[1] : end };
    return { kind: 'mapping', span, entries: [...entries.values()], flow };
  }

  private mergedEntries({ value, keySpan }: Entry): Entry[] {
    const sources = value.kind === 'sequence' ? value.items.map((item) => item.value) : [value];
    if (sources.some((source) => source.kind !== 'mapping')) {
      this.report(keySpan, '"<<" merges mappings only. Give it an alias of one, or a list of such aliases.');
    }
    return sources.flatMap((source) => (source.kind === 'mapping' ? source.entries : []));
  }

  private resolve(alias: Alias.Parsed): SpecNode | undefined {
    if (this.aliasedEntries > MAX_ALIASED_ENTRIES) return undefined;
    const target = this.anchors.get(alias.source);
    if (target === undefined) {
      this.report(spanOf(alias), `No anchor ${quote(`&${alias.source}`)} comes before this alias. Define it first.`);
      return undefined;
    }
    this.aliasedEntries += entryCount(target);
    if (this.aliasedEntries > MAX_ALIASED_ENTRIES) {
      this.report(spanOf(alias), `Aliases repeat more than the limit of ${MAX_ALIASED_ENTRIES} keys. Split the spec.`);
    }
    return target;
  }

  private report(span: Span, message: string): void {
    this.mistakes.push({ code: 'yaml-syntax', span, message });
  }
}

function duplicateKeyMessage(key: string): string {
  const remedy = key === 'name' ? 'To start another check, put "- " before it.' : 'Remove one of the two.';
  return `${quote(key)} is given twice, so one value would be lost. ${remedy}`;
}

function entryCount(node: SpecNode): number {
  const ownEntries = (value: SpecNode) => (value.kind === 'mapping' ? value.entries.length : 1);
  return node.kind === 'sequence'
    ? node.items.reduce((sum, item) => sum + ownEntries(item.value), 0)
    : ownEntries(node);
}

function spanOf({ range: [start, end] }: ParsedNode): Span {
  return { start, end };
}

function emptyScalar(offset: number, inFlow: boolean): Scalar {
  return { kind: 'scalar', span: { start: offset, end: offset }, source: '', text: '', style: 'plain', inFlow };
}
