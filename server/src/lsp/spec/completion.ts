import { dirname, join, resolve } from 'node:path';
import { type CompletionItem, CompletionItemKind, InsertTextMode } from 'vscode-languageserver';
import {
  CHECK_TYPES,
  type CheckType,
  columnOf,
  entryOf,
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
    const isAlone = /^ *(?:- +)?\w*$/.test(before + after);
    const keys = [
      ...(isAlone ? completeKeysOfCheckAbove(document, line, span) : []),
      ...completeKeys(document, span, { hasColon: colon !== undefined }),
    ];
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
function fieldAt(document: OpenDocument, span: Span, filler: string, indent = ''): TypedField | undefined {
  const spec = readSpec(applyEdits(document.text, [{ span, text: indent + filler }]));
  const steps = pathTo(spec.tree, span.start + indent.length);
  const [mapping, entry] = [steps.at(-2)?.node, steps.at(-1)?.entry];
  if (mapping?.kind !== 'mapping' || entry === undefined) return undefined;
  const isInCheck = steps.length === 4 && steps[1]?.entry?.key === 'checks';
  return isInCheck || mapping === spec.tree ? { document, spec, span, mapping, entry, isInCheck } : undefined;
}

function typeAt({ mapping }: TypedField): CheckType | undefined {
  const type = scalarOf(mapping, 'type')?.text;
  return isCheckType(type) ? type : undefined;
}

/** Enter after `- name: x` leaves the cursor under the dash, where no key can stand. These keys bring their indent. */
function completeKeysOfCheckAbove(document: OpenDocument, line: Span, span: Span): CompletionItem[] {
  const { text } = document;
  const lead = text.slice(line.start, span.start);
  const list = entryOf(readSpec(text.slice(0, line.start)).tree, 'checks')?.value;
  const check = list?.kind === 'sequence' && !list.flow ? list.items.at(-1)?.value : undefined;
  if (lead.trim() !== '' || !list || check?.kind !== 'mapping' || check.flow) return [];
  const indent = ' '.repeat(columnOf(text, check.span.start));
  if (lead.length < columnOf(text, list.span.start) || lead.length >= indent.length) return [];
  return completeKeys(document, { start: line.start, end: span.end }, { indent }).map((item) => ({
    ...item,
    filterText: lead + item.label,
    insertTextMode: InsertTextMode.asIs,
  }));
}

/** The keys that the mapping may have and has not, each to take the place of `span`. */
function completeKeys(document: OpenDocument, span: Span, { hasColon = false, indent = '' }): CompletionItem[] {
  const field = fieldAt(document, span, hasColon ? 'x-key' : 'x-key: x', indent);
  if (field?.entry.keySpan.start !== span.start + indent.length) return [];
  const { spec, mapping, entry, isInCheck } = field;
  // A key under a dash is broken YAML, which the parser takes for one of the spec's own.
  const isAligned = columnOf(spec.text, entry.keySpan.start) === columnOf(spec.text, mapping.span.start);
  if (!isInCheck && !mapping.flow && !isAligned) return [];
  const present = mapping.entries.map(({ key }) => key);
  const isTaken = (key: Key) => present.includes(key) || (isSearchKey(key) && present.some(isSearchKey));
  const keys: readonly Key[] = isInCheck ? keysOf(typeAt(field)) : SPEC_KEYS;
  return keys
    .filter((key) => !isTaken(key))
    .map((key, index) => ({
      label: key,
      kind: CompletionItemKind.Property,
      documentation: { kind: 'markdown', value: KEY_DOCS[key] },
      sortText: `${isInCheck && !SELDOM_USED.includes(key) ? 1 : 2}${String(index).padStart(2, '0')}`,
      textEdit: {
        range: document.rangeOf(span),
        newText: indent + key + (hasColon ? '' : separatorAfter(key, mapping)),
      },
    }));
}

/** A collection in block style starts on the next line. */
function separatorAfter(key: Key, { flow }: Mapping): string {
  return (key === 'checks' || key === 'env') && !flow ? ':' : ': ';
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
  const foldersFrom = (base: string) => pathsFrom(base, typed).filter(({ kind }) => kind === CompletionItemKind.Folder);
  if (!isInCheck) return entry.key === 'root' ? foldersFrom(dirname(document.path)) : [];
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
    case 'cwd':
      return foldersFrom(rootOf(spec, document.path));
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
