import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import { isSearchKey, type Key, keysOf, SPEC_KEYS } from '../../gate/index.ts';
import { KEY_DOCS } from './manual.ts';
import { type Slot, typeAt } from './slot.ts';

const SELDOM_USED: readonly Key[] = ['enabled', 'control'];

/** The keys that the mapping may have and has not. */
export function completeKeys(slot: Slot, hasColon: boolean): CompletionItem[] {
  const { document, span, mapping, isInCheck } = slot;
  const present = mapping.entries.map(({ key }) => key);
  const isTaken = (key: Key) => present.includes(key) || (isSearchKey(key) && present.some(isSearchKey));
  const keys: readonly Key[] = isInCheck ? keysOf(typeAt(slot)) : SPEC_KEYS;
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
