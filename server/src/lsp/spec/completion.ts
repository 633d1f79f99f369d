import { dirname, join, resolve } from 'node:path';
import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import {
  CHECK_TYPES,
  type CheckType,
  isCheckType,
  isSearchKey,
  type Key,
  keysOf,
  type Mapping,
  type MappingEntry,
  pathTo,
  readSpec,
  rootOf,
  scalarOf,
  SPEC_KEYS,
  type SpecDocument,
  writeScalar,
} from '../../gate/index.ts';
import { applyEdits, kindOfPath, lineAt, listFolder, printable, type Span } from '../../system/index.ts';
import type { OpenDocument } from '../workspace.ts';
import { completeChecks } from './complete-checks.ts';
import { KEY_DOCS, TYPE_DOCS } from './manual.ts';

/** The key or value that is being typed. */
interface TypedField {
  readonly document: OpenDocument;
  /** What a completion replaces. */
  readonly span: Span;
  /** Read with a stand-in for that text, so its offsets past the cursor are not the document's. */
  readonly spec: SpecDocument;
  readonly mapping: Mapping;
  readonly entry: MappingEntry;
  /** Otherwise the mapping is the spec itself. */
  readonly isInCheck: boolean;
}

interface ValueSuggestion extends Pick<CompletionItem, 'label' | 'kind' | 'documentation'> {
  /** The whole value, if it is more than the label. */
  readonly value?: string;
}

/** How far back on its line the cursor's key or value may start. */
const REACH = 1000;

const SELDOM_USED: readonly Key[] = ['enabled', 'control'];

const MOST_PATHS = 2000;

export function completeInSpec(document: OpenDocument, offset: number): CompletionItem[] {
  const { text } = document;
  const line = lineAt(text, offset);
  const before = text.slice(Math.max(line.start, offset - REACH), offset);
  const after = text.slice(offset, Math.min(line.end, offset + REACH));

  const [, key] = /(?:^ *(?:- +)?|[{,] *)(\w*)$/.exec(before) ?? [];
  if (key !== undefined) {
    const [, rest = '', colon] = /^(\w*)( *:)?/.exec(after) ?? [];
    const span = { start: offset - key.length, end: offset + rest.length };
    const field = fieldAt(document, span, colon ? 'x-key' : 'x-key: x');
    const keys = field?.entry.keySpan.start === span.start ? completeKeys(field, colon !== undefined) : [];
    const isAlone = /^ *(?:- +)?\w*$/.test(before + after);
    if (keys.length > 0 || isAlone) return [...keys, ...(isAlone ? completeChecks(document, line) : [])];
  }

  const [, quote = '', typed] = /^(?:.*[{,] *| *(?:- +)?)\w+: +(["']?)([^"']*)$/.exec(before) ?? [];
  if (typed === undefined || typed.includes(' #')) return [];
  const span = { start: offset - typed.length, end: offset + (/^[\w.-]*/.exec(after)?.[0].length ?? 0) };
  const field = fieldAt(document, span, after.includes(quote) ? 'x' : `x${quote}`);
  const value = field?.entry.value;
  return field && value?.span.start === span.start - quote.length ? completeValues(field, typed, quote) : [];
}

/** Half-typed YAML has no reliable tree, so the spec is read with `filler` in the place of what is being typed. */
function fieldAt(document: OpenDocument, span: Span, filler: string): TypedField | undefined {
  const spec = readSpec(applyEdits(document.text, [{ span, text: filler }]));
  const steps = pathTo(spec.tree, span.start);
  const [mapping, entry] = [steps.at(-2)?.node, steps.at(-1)?.entry];
  if (mapping?.kind !== 'mapping' || entry === undefined) return undefined;
  const isInCheck = steps.length === 4 && steps[1]?.entry?.key === 'checks';
  return isInCheck || mapping === spec.tree ? { document, spec, span, mapping, entry, isInCheck } : undefined;
}

function typeAt({ mapping }: TypedField): CheckType | undefined {
  const type = scalarOf(mapping, 'type')?.text;
  return isCheckType(type) ? type : undefined;
}

/** The keys that the mapping may have and has not. */
function completeKeys(field: TypedField, hasColon: boolean): CompletionItem[] {
  const { document, span, mapping, isInCheck } = field;
  const present = mapping.entries.map(({ key }) => key);
  const isTaken = (key: Key) => present.includes(key) || (isSearchKey(key) && present.some(isSearchKey));
  const keys: readonly Key[] = isInCheck ? keysOf(typeAt(field)) : SPEC_KEYS;
  return keys
    .filter((key) => !isTaken(key))
    .map((key, index) => ({
      label: key,
      kind: CompletionItemKind.Property,
      documentation: { kind: 'markdown', value: KEY_DOCS[key] },
      sortText: `${SELDOM_USED.includes(key) ? 2 : 1}${String(index).padStart(2, '0')}`,
      textEdit: { range: document.rangeOf(span), newText: hasColon ? key : key === 'checks' ? 'checks:' : `${key}: ` },
    }));
}

/** `typed` is the value up to the cursor, after its opening `quote` if it has one. */
function completeValues(field: TypedField, typed: string, quote: string): CompletionItem[] {
  const range = field.document.rangeOf(field.span);
  const write = (value: string) => {
    if (quote === '') return writeScalar(value, field.mapping.flow);
    return quote === '"' ? JSON.stringify(value).slice(1, -1) : value.replaceAll("'", "''");
  };
  return suggestionsFor(field, typed).map(({ label, value = label, ...choice }) => ({
    ...choice,
    label: printable(label),
    filterText: value,
    textEdit: { range, newText: write(value) },
  }));
}

function suggestionsFor(field: TypedField, typed: string): ValueSuggestion[] {
  const { document, spec, entry, isInCheck } = field;
  if (!isInCheck) {
    const paths = entry.key === 'root' ? pathsFrom(dirname(document.path), typed) : [];
    return paths.filter(({ kind }) => kind === CompletionItemKind.Folder);
  }
  switch (entry.key) {
    case 'type':
      return CHECK_TYPES.map((label) => ({
        label,
        kind: CompletionItemKind.EnumMember,
        documentation: { kind: 'markdown', value: TYPE_DOCS[label] },
      }));
    case 'enabled':
    case 'control':
    case 'non_empty':
      return ['true', 'false'].map((label) => ({ label, kind: CompletionItemKind.Value }));
    case 'path':
      return typeAt(field) === 'command' ? [] : pathsFrom(rootOf(spec, document.path), typed);
    default:
      return [];
  }
}

/** What is in the folder that has been typed so far. A folder has no slash yet: typing one asks again. */
function pathsFrom(base: string, typed: string): ValueSuggestion[] {
  const lead = typed.slice(0, typed.lastIndexOf('/') + 1);
  const folder = resolve(base, lead);
  return listFolder(folder)
    .filter(({ name }) => name !== '.git')
    .slice(0, MOST_PATHS)
    .map(({ name }) => ({
      label: name,
      value: lead + name,
      kind: kindOfPath(join(folder, name)) === 'folder' ? CompletionItemKind.Folder : CompletionItemKind.File,
    }));
}
