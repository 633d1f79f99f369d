import type { CompletionItem } from 'vscode-languageserver';
import { pathTo, readSpec } from '../../gate/index.ts';
import { applyEdits, lineAt, type Span } from '../../system/index.ts';
import type { OpenDocument } from '../language.ts';
import { completeChecks } from './complete-checks.ts';
import { completeKeys } from './complete-keys.ts';
import { completeValues } from './complete-values.ts';
import type { Slot } from './slot.ts';

/** How far back on its line the cursor's key or value may start. */
const REACH = 1000;

export function completeInSpec(document: OpenDocument, offset: number): CompletionItem[] {
  const { text } = document;
  const line = lineAt(text, offset);
  const before = text.slice(Math.max(line.start, offset - REACH), offset);
  const after = text.slice(offset, Math.min(line.end, offset + REACH));

  const [, key] = /(?:^ *(?:- +)?|[{,] *)(\w*)$/.exec(before) ?? [];
  if (key !== undefined) {
    const [, rest = '', colon] = /^(\w*)( *:)?/.exec(after) ?? [];
    const span = { start: offset - key.length, end: offset + rest.length };
    const slot = slotAt(document, span, colon ? 'x-key' : 'x-key: x');
    const keys = slot?.entry.keySpan.start === span.start ? completeKeys(slot, colon !== undefined) : [];
    const isAlone = /^ *(?:- +)?\w*$/.test(before + after);
    if (keys.length > 0 || isAlone) return [...keys, ...(isAlone ? completeChecks(document, line) : [])];
  }

  const [, quote = '', typed] = /^(?:.*[{,] *| *(?:- +)?)\w+: +(["']?)([^"']*)$/.exec(before) ?? [];
  if (typed === undefined || typed.includes(' #')) return [];
  const span = { start: offset - typed.length, end: offset + (/^[\w.-]*/.exec(after)?.[0].length ?? 0) };
  const slot = slotAt(document, span, after.includes(quote) ? 'x' : `x${quote}`);
  const value = slot?.entry.value;
  return slot && value?.span.start === span.start - quote.length ? completeValues(slot, typed, quote) : [];
}

/** Half-typed YAML has no reliable tree, so the spec is read with `filler` in the place of what is being typed. */
function slotAt(document: OpenDocument, span: Span, filler: string): Slot | undefined {
  const spec = readSpec(applyEdits(document.text, [{ span, text: filler }]));
  const steps = pathTo(spec.tree, span.start);
  const [mapping, entry] = [steps.at(-2)?.node, steps.at(-1)?.entry];
  if (mapping?.kind !== 'mapping' || entry === undefined) return undefined;
  const isInCheck = steps.length === 4 && steps[1]?.entry?.key === 'checks';
  return isInCheck || mapping === spec.tree ? { document, spec, span, mapping, entry, isInCheck } : undefined;
}
