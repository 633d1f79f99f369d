// Edits that put old statements back among the new ones.
import { type Edit, insertion, lineAt, type Span } from '../../system/index.ts';
import type { ParsedFile } from '../syntax/parser.ts';
import type { Statement } from '../syntax/statements.ts';

export interface Versions {
  readonly old: ParsedFile | undefined;
  readonly now: ParsedFile;
}

/** The statements of the new body on either side of a place. */
export interface Neighbours {
  readonly previous: Statement | undefined;
  readonly next: Statement | undefined;
}

export function undoStatement(old: Span, now: Span, files: Versions): Edit {
  return { span: now, text: oldText(old, now.start, files) };
}

/** Leaves the bodies as they are now. */
export function undoHead(old: Statement, now: Statement, files: Versions): Edit[] | undefined {
  if (old.bodies.length !== now.bodies.length) return undefined;
  const oldParts = partsAround(old);
  return partsAround(now).map((part, index) => ({
    span: part,
    text: oldText(oldParts[index] ?? old, now.start, files, old.start),
  }));
}

export function undoInsertion(added: Statement, { now }: Versions): Edit {
  const filler = now.language.isIndented ? 'pass' : added.isBare ? '{}' : '';
  return { span: added, text: added.isClause ? '' : filler };
}

/** Undefined where no statement is left to put them beside. */
export function undoRemoval(
  removed: readonly Statement[],
  { previous, next }: Neighbours,
  files: Versions,
): Edit | undefined {
  const [first, beside] = [removed[0], previous ?? next];
  if (!first || !beside || beside.isBare) return undefined;
  const text = oldText(spanOf(removed), beside.start, files);
  const isJoined = first.isClause && !files.now.language.isIndented;
  const lineBreak = isJoined ? ' ' : `\n${indentAt(files.now.text, beside.start)}`;
  return previous ? insertion(previous.end, lineBreak + text) : insertion(beside.start, text + lineBreak);
}

export function spanOf(spans: readonly Span[]): Span {
  return {
    start: spans.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: spans.reduce((most, { end }) => Math.max(most, end), 0),
  };
}

function partsAround({ start, end, bodies }: Statement): Span[] {
  return [...bodies, { start: end }].map((body, index) => ({
    start: bodies[index - 1]?.end ?? start,
    end: body.start,
  }));
}

/** Old code, indented for its new place where the language depends on that. */
function oldText(span: Span, offset: number, { old, now }: Versions, oldOffset = span.start): string {
  const text = old?.text.slice(span.start, span.end) ?? '';
  if (!old || !now.language.isIndented) return text;
  return text.replaceAll(`\n${indentAt(old.text, oldOffset)}`, `\n${indentAt(now.text, offset)}`);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineAt(text, offset).start, offset))?.[0] ?? '';
}
