// Edits of a spec's structure. They keep every comment, and are undefined where they would break another place.
import {
  applyEdits,
  type Edit,
  type Fix,
  insertion,
  lineAt,
  lineBreakOf,
  shifted,
  type Span,
  wholeLines,
} from '../../system/index.ts';
import { entryOf, type Mapping, type MappingEntry, type SpecNode, type YamlSequence } from './nodes.ts';
import { replaceScalar } from './scalar-text.ts';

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

/** Whether the mapping can do without this key: no other value takes its place, and no other mapping has it from here. */
export function isLocal(mapping: Mapping, entry: MappingEntry): boolean {
  return !mapping.isAnchored && ownEntries(mapping).includes(entry) && !mapping.overridden?.has(entry.key);
}

export function renameKey(mapping: Mapping, entry: MappingEntry, key: string): Edit | undefined {
  return isLocal(mapping, entry) && !entryOf(mapping, key) ? { span: entry.keySpan, text: key } : undefined;
}

/** Replaces a scalar, or the alias of one, and nothing between it and its key. */
export function replaceValue(text: string, { keySpan, span, value }: MappingEntry, yaml: string): Edit | undefined {
  const isAlias = value.span.start < keySpan.end;
  if (isAlias) return { span: { start: text.lastIndexOf('*', span.end - 1), end: span.end }, text: yaml };
  return value.kind === 'scalar' && !value.isAnchored ? replaceScalar(value, yaml) : undefined;
}

export function removeEntry(text: string, mapping: Mapping, entry: MappingEntry): Edit | undefined {
  const { span } = entry;
  if (holdsAnchor(text, span, entry.value)) return undefined;
  if (mapping.flow) return removeFromFlow(text, span, entry.value);
  const lines = wholeLines(text, span);
  if (text.slice(lines.start, span.start).trim() === '') return removeLines(text, lines, entry.value);
  // The list's dash is on this line, so what follows moves up behind it.
  const end = lines.end + text.slice(lines.end, lines.end + 200).search(/[^ ]|$/);
  const lineStart = lineBreakOf(text) + text.slice(lines.end, end);
  const comments = commentsIn(text, lines, entry.value);
  return { span: { start: span.start, end }, text: comments.map((comment) => comment + lineStart).join('') };
}

/** Adds a mapping of these `key: value` entries after `previous`, in the list's own style. */
export function addItem(text: string, list: YamlSequence, previous: Span, entries: readonly string[]): Edit {
  if (list.flow) return insertion(previous.end, `, { ${entries.join(', ')} }`);
  const lineStart = lineBreakOf(text) + ' '.repeat(columnOf(text, list.span.start));
  return insertion(lineAt(text, previous.end).end, `${lineStart}- ${entries.join(`${lineStart}  `)}`);
}

/** Gives nothing if the item's dash is not on its first line. */
export function removeItem(text: string, list: YamlSequence, span: Span, node: SpecNode): Edit | undefined {
  if (holdsAnchor(text, span, node)) return undefined;
  const before = text.slice(lineAt(text, span.start).start, span.start);
  if (list.flow) return /(?:^|,)\s*$/.test(before) ? removeFromFlow(text, span, node) : undefined;
  return before.trim() === '-' ? removeLines(text, wholeLines(text, span), node) : undefined;
}

/** The fix, unless one of its edits cannot be made. */
export function fixOf(title: string, ...edits: (Edit | undefined)[]): Fix[] {
  return edits.every((edit) => edit !== undefined) ? [{ title, edits }] : [];
}

function removeLines(text: string, lines: Span, node: SpecNode): Edit {
  const indent = /^ */.exec(text.slice(lines.start, lines.end))?.[0] ?? '';
  const comments = commentsIn(text, lines, node);
  return { span: lines, text: comments.map((comment) => indent + comment + lineBreakOf(text)).join('') };
}

function removeFromFlow(text: string, { start, end }: Span, node: SpecNode): Edit | undefined {
  const after = text.slice(end, end + 200);
  if (/^\s*(#.*\s+)+,/.test(after)) return undefined;
  const commaAfter = /^\s*, */.exec(after)?.[0].length ?? 0;
  const commaBefore = commaAfter > 0 ? 0 : (/, *$/.exec(text.slice(Math.max(0, start - 200), start))?.[0].length ?? 0);
  const lineStart = lineBreakOf(text) + ' '.repeat(columnOf(text, start));
  const comments = commentsIn(text, { start, end }, node).map((comment) => ` ${comment}${lineStart}`);
  return { span: { start: start - commaBefore, end: end + commaAfter }, text: comments.join('') };
}

function commentsIn(text: string, span: Span, node: SpecNode): string[] {
  return layoutOf(text, span, node).match(/(?<=^|\s)#.*/g) ?? [];
}

function holdsAnchor(text: string, span: Span, node: SpecNode): boolean {
  return /(?:^|[\s,[{])&\S/.test(layoutOf(text, span, node).replace(/\s#.*/g, ''));
}

/** The text of a span without the values in it, where a `#` or a `&` is only text. */
function layoutOf(text: string, span: Span, node: SpecNode): string {
  const seen = new Set<SpecNode>();
  const valuesIn = (inner: SpecNode): Edit[] => {
    if (inner.span.start < span.start || seen.has(inner)) return [];
    seen.add(inner);
    if (inner.kind === 'scalar') return [replaceScalar(inner, 'x')];
    return (inner.kind === 'mapping' ? inner.entries : inner.items).flatMap(({ value }) => valuesIn(value));
  };
  return applyEdits(text.slice(span.start, span.end), shifted(valuesIn(node), -span.start));
}

export function columnOf(text: string, offset: number): number {
  return offset - lineAt(text, offset).start;
}
