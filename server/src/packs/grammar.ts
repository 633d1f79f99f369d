import type { Span } from '../system/index.ts';
import { kindOfComment } from './comments.ts';

/** A pack as it is written. Every text parses. */
export interface PackSyntax {
  readonly headers: readonly Header[];
  readonly entries: readonly WrittenEntry[];
  readonly strayAnnotations: readonly StrayAnnotation[];
  /** Those that are no annotations. The text is what follows the `#`. */
  readonly comments: readonly Piece[];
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

/** An annotation that belongs to no entry, not even to one that is commented out. */
export interface StrayAnnotation extends Annotation {
  /** The comment below it, if that could be a remark or an entry. */
  readonly unclear?: Piece;
  /** The next entry of its section, which it may have been meant for. */
  readonly next?: WrittenEntry;
}

// A bracket expression alone on a line would fire on single letters, so such a line is always meant as a header.
const HEADER = /^\[([^[\]]*)\](?:\s+#.*)?$/s;
const ANNOTATION = /^#\s*(?:(why|match|no-match|unless|look|init|prints)\s*:\s*|(case-sensitive)$)/i;

/** Annotations belong to the next entry, live or commented out. A blank line or a header ends their reach. */
export function parsePack(text: string): PackSyntax {
  const headers: Header[] = [];
  const entries: WrittenEntry[] = [];
  const comments: Piece[] = [];
  const strayAnnotations: StrayAnnotation[] = [];
  let annotations: Annotation[] = [];
  let doubtful: StrayAnnotation[] = [];
  let strays: StrayAnnotation[] = [];
  const endParagraph = () => {
    for (const stray of annotations.splice(0)) strays.push(stray);
    // With no entry below it, an unclear comment was the entry.
    doubtful = [];
  };
  const keepStrays = (next?: WrittenEntry) => {
    for (const stray of [...strays, ...doubtful]) strayAnnotations.push({ ...stray, next });
    [strays, doubtful] = [[], []];
  };

  for (const piece of linesOf(text)) {
    const name = HEADER.exec(piece.text)?.[1];
    const annotation = annotationIn(piece);
    if (annotation) {
      annotations.push(annotation);
    } else if (piece.text.startsWith('#')) {
      const comment = partOf(piece, 1, piece.text.length);
      comments.push(comment);
      const kind = annotations.length > 0 ? kindOfComment(comment.text) : 'remark';
      for (const each of kind === 'remark' ? [] : annotations.splice(0)) {
        const isInDoubt = kind === 'unclear' || (kind === 'probably-entry' && narrows(each));
        if (isInDoubt) doubtful.push({ ...each, unclear: comment });
      }
    } else if (piece.text === '') {
      endParagraph();
    } else if (name === undefined) {
      const { start, end, line } = piece;
      // Spelled out, as objects made by spreading are several times slower to read.
      entries.push({ text: piece.text, start, end, line, header: headers.at(-1), annotations });
      annotations = [];
      keepStrays(entries.at(-1));
    } else {
      headers.push(partOf(piece, 1, 1 + name.length));
      endParagraph();
      keepStrays();
    }
  }
  endParagraph();
  keepStrays();
  return { headers, entries, strayAnnotations, comments };
}

export function annotationsOf(entry: WrittenEntry, kind: Annotation['kind']): Annotation[] {
  return entry.annotations.filter((annotation) => annotation.kind === kind);
}

export function isUnclosedHeader({ text }: WrittenEntry): boolean {
  return /^\[ *[\w-]+$/.test(text);
}

/** Whether the entry would match less with this annotation. */
export function narrows({ kind }: Annotation): boolean {
  return kind === 'unless' || kind === 'case-sensitive';
}

/** In the order of the text, starting with the entries above the first header. */
export function entriesByHeader({ headers, entries }: PackSyntax): Map<Header | undefined, WrittenEntry[]> {
  const sections = new Map([undefined, ...headers].map((header) => [header, [] as WrittenEntry[]]));
  for (const entry of entries) sections.get(entry.header)?.push(entry);
  return sections;
}

function annotationIn(line: Piece): Annotation | undefined {
  const [lead, withValue, flag] = ANNOTATION.exec(line.text) ?? [];
  if (lead === undefined) return undefined;
  const kind = ANNOTATION_KINDS.find((known) => known === (withValue ?? flag)?.toLowerCase());
  return kind && { ...partOf(line, lead.length, line.text.length), kind };
}

function linesOf(text: string): Piece[] {
  return Array.from(text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g), ({ 1: content = '', index: start }, index) =>
    partOf({ text: content, start, end: start + content.length, line: index + 1 }, 0, content.length),
  );
}

/** `trim` takes a BOM for a blank, too. */
function partOf({ text, start, line }: Piece, from: number, to: number): Piece {
  const rest = text.slice(from, to).trimStart();
  const trimmed = rest.trimEnd();
  const trimmedStart = start + to - rest.length;
  return { text: trimmed, start: trimmedStart, end: trimmedStart + trimmed.length, line };
}
