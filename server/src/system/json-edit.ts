// Edits that add or take out one piece and touch nothing else, so that each undoes the other byte for byte.
// The editing functions of jsonc-parser also reformat the lines around a change.
import { type JSONPath, type Node, parseTree } from 'jsonc-parser';
import { applyEdits } from './edits.ts';
import { lineAt, lineBreakOf, placeFinder } from './places.ts';
import type { Span } from './text.ts';

/** Writes a value, given the indentation of its first line, or `undefined` to keep it on one line. */
type Writer = (indent: string | undefined) => string;

export function textAt(text: string, path: JSONPath): string | undefined {
  const node = nodeAt(text, path);
  return node && text.slice(node.offset, spanOf(node).end);
}

export function lineOf(text: string, path: JSONPath): number {
  return placeFinder(text)(nodeAt(text, path)?.offset ?? 0).line;
}

export function isEmptyAt(text: string, path: JSONPath): boolean {
  return nodeAt(text, path)?.children?.length === 0;
}

export function replaceText(text: string, path: JSONPath, replacement: string): string {
  return splice(text, spanOf(existingNode(text, path)), replacement);
}

/** Sets a property, and creates the objects that lead to it. */
export function setValue(text: string, path: readonly string[], value: unknown): string {
  if (nodeAt(text, [...path])) return replaceText(text, [...path], onOneLine(value));
  const parentPath = path.slice(0, -1);
  const key = path.at(-1) ?? '';
  const parent = nodeAt(text, parentPath);
  if (parent?.type !== 'object') return setValue(text, parentPath, { [key]: value });
  const write = valueWriter(text, value);
  return addChild(text, parent, Infinity, (indent) => `${JSON.stringify(key)}: ${write(indent)}`);
}

/** Adds to the end of a list, and creates the list if there is none. */
export function appendValue(text: string, path: readonly string[], value: unknown): string {
  const list = nodeAt(text, [...path]);
  return list ? addChild(text, list, Infinity, valueWriter(text, value)) : setValue(text, path, [value]);
}

/** Puts an item back into a list, spelled as it was. */
export function insertText(text: string, listPath: JSONPath, index: number, item: string): string {
  return addChild(text, existingNode(text, listPath), index, () => item);
}

/** Gives each item of a list or an object a line of its own, if they share one line and have no comment among them. */
export function spreadAt(text: string, path: JSONPath): string {
  const node = nodeAt(text, path);
  if (!node?.children?.length || textAt(text, path)?.includes('\n')) return text;
  const items = node.children.map((child) => text.slice(child.offset, spanOf(child).end));
  const inside = insideOf(node);
  if (!isSameJson(items.join(), text.slice(inside.start, inside.end))) return text;
  const outer = lineBreakOf(text) + indentAt(text, node.offset);
  return splice(text, inside, items.map((item) => outer + indentUnit(text) + item).join() + outer);
}

/** Whether two texts differ only in the space between their tokens. */
export function isSameJson(a: string, b: string): boolean {
  const tokensOf = (text: string) => text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1');
  return tokensOf(a) === tokensOf(b);
}

/** Takes out a list's item or an object's property, with its comma. */
export function removeAt(text: string, path: JSONPath): string {
  const parent = existingNode(text, path.slice(0, -1));
  const value = existingNode(text, path);
  const siblings = parent.children ?? [];
  const index = siblings.findIndex((child) => child.offset <= value.offset && value.offset < spanOf(child).end);
  const [previous, removed, next] = [siblings[index - 1], siblings[index], siblings[index + 1]];
  if (previous) return splice(text, { start: spanOf(previous).end, end: spanOf(value).end }, '');
  if (next && removed) return splice(text, { start: removed.offset, end: next.offset }, '');
  return splice(text, insideOf(parent), '');
}

function addChild(text: string, parent: Node, index: number, write: Writer): string {
  const children = parent.children ?? [];
  const neighbour = children[index] ?? children.at(-1);
  if (neighbour === undefined) {
    const { start, end } = insideOf(parent);
    const comments = text.slice(start, end).trim() && text.slice(start, end);
    if (parent.parent && !text.trim().includes('\n')) return splice(text, { start, end }, write(undefined) + comments);
    const outer = indentAt(text, parent.offset);
    const inner = outer + indentUnit(text);
    const lineBreak = lineBreakOf(text);
    return splice(text, { start, end }, `${lineBreak}${inner}${write(inner)}${comments || lineBreak + outer}`);
  }
  const indent = indentAt(text, neighbour.offset);
  const startsLine = lineAt(text, neighbour.offset).start + indent.length === neighbour.offset;
  const separator = startsLine ? `,${lineBreakOf(text)}${indent}` : ', ';
  const child = write(startsLine ? indent : undefined);
  const offset = index < children.length ? neighbour.offset : spanOf(neighbour).end;
  return splice(text, { start: offset, end: offset }, index < children.length ? child + separator : separator + child);
}

function valueWriter(text: string, value: unknown): Writer {
  return (indent) =>
    indent === undefined || isListOfTexts(value)
      ? onOneLine(value)
      : JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineBreakOf(text) + indent);
}

function onOneLine(value: unknown): string {
  return isListOfTexts(value) ? `[${value.map((item) => JSON.stringify(item)).join(', ')}]` : JSON.stringify(value);
}

/** Formatters keep such a list on one line. */
function isListOfTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  let node = parseTree(text.replace(/^\ufeff/, ' '));
  for (const step of path) {
    if (node?.type === 'array' && typeof step === 'number') node = node.children?.[step];
    // Of two properties with one name, the last is the one that counts.
    else node = node?.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
  }
  return node;
}

function existingNode(text: string, path: JSONPath): Node {
  const node = nodeAt(text, path);
  if (node === undefined) throw new Error(`The JSON has nothing at ${path.join('.')}.`);
  return node;
}

export function indentUnitOf(text: string): string | undefined {
  return /^[ \t]+(?=["{[])/m.exec(text)?.[0];
}

function indentUnit(text: string): string {
  return indentUnitOf(text) ?? '  ';
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineAt(text, offset).start, offset))?.[0] ?? '';
}

function spanOf(node: Node): Span {
  return { start: node.offset, end: node.offset + node.length };
}

function insideOf(node: Node): Span {
  return { start: node.offset + 1, end: node.offset + node.length - 1 };
}

function splice(text: string, span: Span, replacement: string): string {
  return applyEdits(text, [{ span, text: replacement }]);
}
