import { dirname, join, resolve } from 'node:path';
import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import { CHECK_TYPES, rootOf, writeScalar } from '../../gate/index.ts';
import { kindOfPath, listFolder, printable } from '../../system/index.ts';
import { TYPE_DOCS } from './manual.ts';
import { type Slot, typeAt } from './slot.ts';

const MOST_PATHS = 2000;

interface ValueSuggestion extends Pick<CompletionItem, 'label' | 'kind' | 'documentation'> {
  /** The whole value, if it is more than the label. */
  readonly value?: string;
}

/** `typed` is the value up to the cursor, after its opening `quote` if it has one. */
export function completeValues(slot: Slot, typed: string, quote: string): CompletionItem[] {
  const range = slot.document.rangeOf(slot.span);
  const write = (value: string) => {
    if (quote === '') return writeScalar(value, slot.mapping.flow);
    return quote === '"' ? JSON.stringify(value).slice(1, -1) : value.replaceAll("'", "''");
  };
  return suggestionsFor(slot, typed).map(({ label, value = label, ...choice }) => ({
    ...choice,
    label: printable(label),
    filterText: value,
    textEdit: { range, newText: write(value) },
  }));
}

function suggestionsFor(slot: Slot, typed: string): ValueSuggestion[] {
  const { document, spec, entry, isInCheck } = slot;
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
      return typeAt(slot) === 'command' ? [] : pathsFrom(rootOf(spec, document.path), typed);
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
