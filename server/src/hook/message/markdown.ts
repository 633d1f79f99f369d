// The first step of parsing a message: its lines are sorted into prose, quotations and code, and lose their Markdown.
import type { Span } from '../../system/index.ts';

/** A line of the message as it was written, with its offset. */
export interface SourceLine {
  readonly source: string;
  readonly start: number;
  /** The heading, label or sentence that this line is listed under. */
  readonly leadIn?: SourceLine;
}

/** A line without its Markdown. `written` and `text` have the same length, so one offset serves both. */
export interface PlainLine extends SourceLine {
  readonly written: string;
  /** What pack entries see: the insides of code spans, quotations and links are underscores. */
  readonly text: string;
}

export interface Fence {
  readonly lines: readonly SourceLine[];
  readonly leadIn?: SourceLine;
}

export interface Blocks {
  /** The agent's own words. */
  readonly prose: readonly SourceLine[];
  readonly quoted: readonly SourceLine[];
  readonly fences: readonly Fence[];
}

const FILLED_LINE = /[^\r\n]+/g;
const FENCE_OPENING = /^[ \t]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})/;
export const LIST_ITEM = /^([ \t]*)(?:[-*+•|]|\d+[.)]) /;
const LABEL = /^#{1,6} |(?::|\*\*)[*_]{0,2}$/;

const CODE_SPAN = /``.{1,500}?``|`[^`]+`/.source;
const LINE_MARKS = /^[\s>]*(?:(?:#{1,6}|[-*+•]|\d+[.)])\s+)*(?:\[[xX]\] )?/;
// Each alternative starts with its mark and only then looks back, so that V8 can skip to the next mark.
const INLINE_MARKS = /\*+(?=\S)|\*(?<=\S.)\**|_(?<!\w.)_{0,2}(?=[^\s_])|_(?<=[^\s_].)_{0,2}(?!\w)/.source;
const LINK = /\[([^[\]]*)\]\([^()]*\)/.source;
const FORMATTING = new RegExp(`(${CODE_SPAN})|${LINK}|${INLINE_MARKS}`, 'g');
const QUOTATION = /"(?<!\w.)[^"]+"|“[^“”]*”|„[^„“”]*[“”]|«[^«»]*»|'(?<![\w`].)[^']{1,80}'(?!\w)|~~[^~]+~~/.source;
const MASKED = new RegExp(`${CODE_SPAN}|${QUOTATION}|https?://[^\\s)]*[\\w/]`, 'g');

/** How far Markdown may have moved words from where `locate` first looks for them. */
const GREATEST_SHIFT = 2000;

/** Sorts the lines that are not blank into prose, block quotations and fenced code. */
export function splitBlocks(message: string): Blocks {
  const prose: SourceLine[] = [];
  const quoted: SourceLine[] = [];
  const fences: Fence[] = [];
  const outline = new Outline();
  let open: { readonly marks: string; readonly lines: SourceLine[] } | undefined;

  for (const { 0: source, index: start } of message.matchAll(FILLED_LINE)) {
    const content = source.trim();
    if (content === '') continue;
    if (open) {
      if (content.startsWith(open.marks) && /^[`~]+$/.test(content)) open = undefined;
      else open.lines.push({ source, start });
      continue;
    }
    const marks = FENCE_OPENING.exec(source)?.[1];
    if (marks) {
      open = { marks, lines: [] };
      fences.push({ lines: open.lines, leadIn: prose.at(-1) });
    } else if (content.startsWith('>')) quoted.push({ source, start });
    else prose.push(outline.place(source, start));
  }
  return { prose, quoted, fences };
}

/** Remembers which label the coming lines belong to. */
class Outline {
  private readonly labels: { readonly line: SourceLine; readonly depth: number }[] = [];
  private previous: SourceLine | undefined;

  place(source: string, start: number): SourceLine {
    const depth = LIST_ITEM.exec(source)?.[1]?.length ?? -1;
    const isLabel = LABEL.test(source.trimEnd());
    // A paragraph belongs to the label just above it, and ends that label's list.
    const labelAbove = !isLabel && this.labels.at(-1)?.line === this.previous ? this.previous : undefined;
    while ((this.labels.at(-1)?.depth ?? -Infinity) >= depth) this.labels.pop();
    const line = { source, start, leadIn: depth < 0 ? labelAbove : this.labels.at(-1)?.line };
    if (isLabel) this.labels.push({ line, depth });
    this.previous = line;
    return line;
  }
}

export function readLine(line: SourceLine): PlainLine {
  const written = withoutMarkdown(line.source);
  const text = written.replace(MASKED, (span) => span.charAt(0) + '_'.repeat(span.length - 2) + span.slice(-1));
  return { source: line.source, start: line.start, leadIn: line.leadIn, written, text };
}

export function withoutMarkdown(source: string): string {
  const content = source.replace(LINE_MARKS, '');
  return (content.startsWith('|') ? joinCells(content) : content)
    .replace(FORMATTING, '$1$2')
    .replace(/[’‘]/g, "'")
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim()
    .normalize();
}

/** The cells of a table row read like a label and its value. */
function joinCells(row: string): string {
  const cells = row.split('|').map((cell) => cell.trim());
  return cells.filter((cell) => cell !== '').join(': ');
}

/** Where a span of a line is in the message. It is approximate when Markdown breaks the words up. */
export function locate(line: PlainLine, { start, end }: Span): Span {
  const shift = line.source.slice(start, end + GREATEST_SHIFT).indexOf(line.written.slice(start, end));
  const offset = line.start + Math.max(shift, 0);
  return { start: offset + start, end: offset + end };
}
