import { type Edit, insertion, lineAt, lineBreakOf, type Span, wholeLines } from '../../system/index.ts';
import type { Mapping, MappingEntry, YamlSequence } from './nodes.ts';

/** The entries that are written in the mapping itself. Editing a merged one would change other checks too. */
export function ownEntries(mapping: Mapping): MappingEntry[] {
  return mapping.entries.filter(({ span }) => span.start >= mapping.span.start);
}

/** Adds a `key: value` in the mapping's own style, after `previous` or else at the end. */
export function addEntry(text: string, mapping: Mapping, entry: string, previous = ownEntries(mapping).at(-1)): Edit {
  if (mapping.flow) {
    return previous ? insertion(previous.span.end, `, ${entry}`) : insertion(mapping.span.start + 1, `${entry}, `);
  }
  const indent = ' '.repeat(columnOf(text, mapping.span.start));
  return insertion(lineAt(text, (previous ?? mapping).span.end).end, lineBreakOf(text) + indent + entry);
}

export function removeEntry(text: string, mapping: Mapping, entry: MappingEntry): Edit {
  if (mapping.flow) return removeFromFlow(text, entry.span);
  const lines = wholeLines(text, entry.span);
  if (text.slice(lines.start, entry.span.start).trim() === '') return { span: lines, text: '' };
  // The list's dash is on this line, so what follows moves up behind it.
  const nextIndent = text.slice(lines.end, lines.end + 200).search(/[^ ]|$/);
  return { span: { start: entry.span.start, end: lines.end + nextIndent }, text: '' };
}

/** Adds a mapping of these `key: value` entries after `previous`, in the list's own style. */
export function addItem(text: string, list: YamlSequence, previous: Span, entries: readonly string[]): Edit {
  if (list.flow) return insertion(previous.end, `, { ${entries.join(', ')} }`);
  const lineStart = lineBreakOf(text) + ' '.repeat(columnOf(text, list.span.start));
  return insertion(lineAt(text, previous.end).end, `${lineStart}- ${entries.join(`${lineStart}  `)}`);
}

/** Gives nothing if the item has an anchor, which others may need, or its dash is not on its first line. */
export function removeItem(text: string, list: YamlSequence, span: Span): Edit | undefined {
  if (/(?:^|[\s,[{])&\S/.test(text.slice(span.start, span.end))) return undefined;
  const before = text.slice(lineAt(text, span.start).start, span.start);
  if (list.flow) return /(?:^|,)\s*$/.test(before) ? removeFromFlow(text, span) : undefined;
  return before.trim() === '-' ? { span: wholeLines(text, span), text: '' } : undefined;
}

function removeFromFlow(text: string, { start, end }: Span): Edit {
  const commaAfter = /^\s*, */.exec(text.slice(end, end + 200))?.[0].length ?? 0;
  const commaBefore = commaAfter > 0 ? 0 : (/, *$/.exec(text.slice(Math.max(0, start - 200), start))?.[0].length ?? 0);
  return { span: { start: start - commaBefore, end: end + commaAfter }, text: '' };
}

export function columnOf(text: string, offset: number): number {
  return offset - lineAt(text, offset).start;
}
