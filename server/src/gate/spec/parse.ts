import { type Document, parseDocument } from 'yaml';
import { applyEdits, type Span } from '../../system/index.ts';
import { explainBadEscapes } from './bad-escapes.ts';
import { type BareValue, findBareValues } from './bare-values.ts';
import { ParseCache } from './carried-over.ts';
import { splitCheckList } from './list-pieces.ts';
import type { Mistake } from './mistake.ts';
import { findNoBreakSpaces } from './no-break-spaces.ts';
import type { SpecNode } from './nodes.ts';
import { explainSyntaxErrors, type YamlError } from './syntax-errors.ts';
import { type YamlFragment, TreeBuilder } from './tree-builder.ts';

export interface ParsedSpec {
  readonly tree: SpecNode;
  /** Faults after which the structure around them is only a guess. */
  readonly breaks: readonly Mistake[];
  /** Faults that leave the structure clear. */
  readonly mistakes: readonly Mistake[];
}

const parsedChecks = new ParseCache(parseYaml);

/** Turns YAML into nodes with spans. Broken text gives as much of a tree as can be made out, and never throws. */
export function parseSpec(text: string): ParsedSpec {
  const bareValues = findBareValues(text);
  const yaml = asStrictYaml(text, bareValues);
  const list = splitCheckList(yaml);
  const outer = { document: parseYaml(list ? commentedOut(yaml, list.span) : yaml), offset: 0 };
  const checks = parseChecks(yaml, list?.items ?? []);

  const builder = new TreeBuilder(text, bareValues, list && { keyStart: list.keyStart, pieces: checks });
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
