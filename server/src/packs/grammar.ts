import type { Span } from '../system/index.ts';

/** A pack as it is written. Every text parses. */
export interface PackSyntax {
  readonly headers: readonly Header[];
  readonly entries: readonly WrittenEntry[];
  /** Annotations that no entry follows. */
  readonly strayAnnotations: readonly Annotation[];
}

/** Part of one line, without the blanks around it. */
export interface Piece extends Span {
  readonly text: string;
  /** Counted from 1. */
  readonly line: number;
}

/** Its text is the name, without the brackets. */
export type Header = Piece;

export interface WrittenEntry extends Piece {
  readonly header: Header | undefined;
  readonly annotations: readonly Annotation[];
}

export const ANNOTATION_KINDS = [
  'why',
  'match',
  'no-match',
  'unless',
  'look',
  'init',
  'prints',
  'case-sensitive',
] as const;

/** A comment that speaks of the entry below it. Its text is what follows the colon. */
export interface Annotation extends Piece {
  readonly kind: (typeof ANNOTATION_KINDS)[number];
}

// A bracket expression alone on a line would fire on single letters, so such a line is always meant as a header.
const HEADER = /^\[([^[\]]*)\](?:\s+#.*)?$/s;
const ANNOTATION = /^#\s*(?:(why|match|no-match|unless|look|init|prints)\s*:\s*|(case-sensitive)$)/i;

export function parsePack(text: string): PackSyntax {
  const headers: Header[] = [];
  const entries: WrittenEntry[] = [];
  const strayAnnotations: Annotation[] = [];
  let annotations: Annotation[] = [];
  for (const piece of filledLines(text)) {
    const name = HEADER.exec(piece.text)?.[1];
    if (piece.text.startsWith('#')) {
      const [lead, withValue, flag = ''] = ANNOTATION.exec(piece.text) ?? [];
      const kind = ANNOTATION_KINDS.find((known) => known === (withValue ?? flag).toLowerCase());
      if (kind && lead) annotations.push({ ...partOf(piece, lead.length, piece.text.length), kind });
    } else if (name === undefined) {
      const { start, end, line } = piece;
      // Spelled out, as objects made by spreading are several times slower to read.
      entries.push({ text: piece.text, start, end, line, header: headers.at(-1), annotations });
      annotations = [];
    } else {
      headers.push(partOf(piece, 1, 1 + name.length));
      for (const stray of annotations.splice(0)) strayAnnotations.push(stray);
    }
  }
  return { headers, entries, strayAnnotations: [...strayAnnotations, ...annotations] };
}

export function annotationsOf(entry: WrittenEntry, kind: Annotation['kind']): Annotation[] {
  return entry.annotations.filter((annotation) => annotation.kind === kind);
}

/** In the order of the text, starting with the entries above the first header. */
export function entriesByHeader({ headers, entries }: PackSyntax): Map<Header | undefined, WrittenEntry[]> {
  const sections = new Map([undefined, ...headers].map((header) => [header, [] as WrittenEntry[]]));
  for (const entry of entries) sections.get(entry.header)?.push(entry);
  return sections;
}

function filledLines(text: string): Piece[] {
  return Array.from(text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g), ({ 1: content = '', index: start }, index) =>
    partOf({ text: content, start, end: start + content.length, line: index + 1 }, 0, content.length),
  ).filter((piece) => piece.text !== '');
}

/** `trim` takes a BOM for a blank, too. */
function partOf({ text, start, line }: Piece, from: number, to: number): Piece {
  const rest = text.slice(from, to).trimStart();
  const trimmed = rest.trimEnd();
  const trimmedStart = start + to - rest.length;
  return { text: trimmed, start: trimmedStart, end: trimmedStart + trimmed.length, line };
}
