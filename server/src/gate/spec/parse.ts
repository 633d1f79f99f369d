import { type Document, parseDocument } from 'yaml';
import { applyEdits, type Span } from '../../system/index.ts';
import { type BareValue, findBareValues } from './bare-values.ts';
import type { Mistake } from './mistake.ts';
import type { SpecNode } from './nodes.ts';
import { ParseCache } from './parse-cache.ts';
import { explainSyntaxErrors, type YamlError } from './syntax-errors.ts';
import { TreeBuilder, type YamlFragment } from './tree-builder.ts';
import { explainBadEscapes, findNoBreakSpaces } from './yaml-mistakes.ts';

interface ParsedSpec {
  readonly tree: SpecNode;
  /** Faults after which the structure around them is only a guess. */
  readonly breaks: readonly Mistake[];
  /** Faults that leave the structure clear. */
  readonly mistakes: readonly Mistake[];
}

/** A block list under `checks:`, split so that each item can be parsed by itself. */
interface SplitList {
  readonly keyStart: number;
  readonly span: Span;
  readonly items: readonly Span[];
}

/** Each check is parsed by itself, so that an edit parses only the one that it changed. That halves its time. */
const parsedChecks = new ParseCache(parseYaml);

const LIST_START = /^(\ufeff?)checks:[ \t]*(?:[ \t]#.*)?\r?\n(?:[ \t]*(?:#.*)?\r?\n){0,1000}(?=( *)-\s)/m;

/** Turns YAML into nodes with spans. Broken text gives as much of a tree as can be made out, and never throws. */
export function parseSpec(text: string): ParsedSpec {
  const bareValues = findBareValues(text);
  const yaml = asStrictYaml(text, bareValues);
  const list = splitCheckList(yaml);
  const outer = { document: parseYaml(list ? commentedOut(yaml, list.span) : yaml), offset: 0 };
  const checks = parseChecks(yaml, list?.items ?? []);

  const builder = new TreeBuilder(text, bareValues, list && { keyStart: list.keyStart, fragments: checks });
  const tree = builder.buildRoot(outer);
  const noBreakSpaces = findNoBreakSpaces(text, tree);
  if (noBreakSpaces) return { tree, breaks: [noBreakSpaces], mistakes: [] };

  const errors = [outer, ...checks].flatMap(errorsOf);
  const badEscapes = errors.filter(({ code }) => code === 'BAD_DQ_ESCAPE').map(({ span }) => span.start);
  const structural = errors.filter(({ code }) => code !== 'BAD_DQ_ESCAPE');
  return {
    tree,
    breaks: [...explainSyntaxErrors(text, structural), ...builder.breaks],
    mistakes: [...explainBadEscapes(text, tree, badEscapes), ...builder.mistakes],
  };
}

function errorsOf({ document, offset }: YamlFragment): YamlError[] {
  return document.errors.map(({ code, message, pos: [start, end] }) => ({
    code,
    message,
    span: { start: offset + start, end: offset + end },
  }));
}

function parseChecks(yaml: string, items: readonly Span[]): YamlFragment[] {
  parsedChecks.startVersion();
  return items.map(({ start, end }) => ({ document: parsedChecks.get(yaml.slice(start, end)), offset: start }));
}

function parseYaml(yaml: string): Document.Parsed {
  // The library's own test for duplicate keys takes quadratic time.
  return parseDocument(yaml, { schema: 'failsafe', prettyErrors: false, uniqueKeys: false });
}

/** Hides what the Python truthgate accepts and YAML does not. Every offset stays the same. */
function asStrictYaml(text: string, bareValues: readonly BareValue[]): string {
  const fillers = bareValues.map(({ span }) => ({ span, text: 'x'.repeat(span.end - span.start) }));
  const filled = applyEdits(text, fillers).replace(/\r(?!\n)/g, '\n');
  return /^\ufeff?%/m.test(filled) ? filled : filled.replace(/(?<=^|\n)(?:---|\.\.\.)(?=[ \t]*(?:\r?\n|$))/g, '#  ');
}

function commentedOut(yaml: string, span: Span): string {
  return applyEdits(yaml, [{ span, text: `${'#'.repeat(span.end - span.start - 1)}\n` }]);
}

/** Gives nothing for any other layout, or where the indentation leaves doubt about the end of the list. */
function splitCheckList(yaml: string): SplitList | undefined {
  const match = LIST_START.exec(yaml);
  if (match === null) return undefined;
  const [heading, bom = '', indent = ''] = match;
  const start = match.index + heading.length;
  const shallowLine = new RegExp(`(?<=\\n) {0,${indent.length}}(?![ \\r\\n#]|$)`, 'g');
  shallowLine.lastIndex = start;

  const starts: number[] = [];
  let end = yaml.length;
  for (const { index } of yaml.matchAll(shallowLine)) {
    const opening = yaml.slice(index, index + indent.length + 2);
    if (opening.trimEnd() === `${indent}-`) {
      starts.push(index);
      continue;
    }
    if (!/^\w/.test(opening)) return undefined;
    end = index;
    break;
  }
  const items = starts.map((itemStart, index) => ({ start: itemStart, end: starts[index + 1] ?? end }));
  return { keyStart: match.index + bom.length, span: { start, end }, items };
}
