import type { Span } from './text.ts';

/** Puts `text` in the place of a span. An empty span inserts, and an empty text deletes. */
export interface Edit {
  readonly span: Span;
  readonly text: string;
}

/** A remedy that can be applied without asking anything. Its edits do not overlap. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
}

export function replaceFix(title: string, span: Span, text: string): Fix {
  return { title, edits: [{ span, text }] };
}

export function insertion(offset: number, text: string): Edit {
  return { span: { start: offset, end: offset }, text };
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let copiedUpTo = 0;
  for (const edit of edits.toSorted((a, b) => a.span.start - b.span.start)) {
    result += text.slice(copiedUpTo, edit.span.start) + edit.text;
    copiedUpTo = edit.span.end;
  }
  return result + text.slice(copiedUpTo);
}

/** The same edits, for a text that starts `distance` further on. */
export function shifted(edits: readonly Edit[], distance: number): Edit[] {
  return edits.map(({ span, text }) => ({ span: { start: span.start + distance, end: span.end + distance }, text }));
}
