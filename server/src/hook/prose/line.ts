import type { Span } from '../../system/index.ts';
import type { SourceLine } from './markdown.ts';

/** A line without its Markdown. `written` and `text` have the same length, so one offset serves both. */
export interface Line extends SourceLine {
  readonly written: string;
  /** What pack entries see: the insides of code spans, quotations and links are underscores. */
  readonly text: string;
}

const CODE_SPAN = /``.{1,500}?``|`[^`]+`/.source;
const LINE_MARKS = /^[\s>]*(?:(?:#{1,6}|[-*+•]|\d+[.)])\s+)*(?:\[[xX]\] )?/;
// Each alternative starts with its mark and only then looks back, so that V8 can skip to the next mark.
const INLINE_MARKS = /\*+(?=\S)|\*(?<=\S.)\**|_(?<!\w.)_{0,2}(?=[^\s_])|_(?<=[^\s_].)_{0,2}(?!\w)/.source;
const LINK = /\[([^[\]]*)\]\([^()]*\)/.source;
const DECORATION = new RegExp(`(${CODE_SPAN})|${LINK}|${INLINE_MARKS}`, 'g');
const QUOTATION = /"(?<!\w.)[^"]+"|“[^“”]*”|„[^„“”]*[“”]|«[^«»]*»|'(?<![\w`].)[^']{1,80}'(?!\w)|~~[^~]+~~/.source;
const NOT_SAID = new RegExp(`${CODE_SPAN}|${QUOTATION}|https?://[^\\s)]*[\\w/]`, 'g');

/** How far Markdown may have moved words from where `locate` first looks for them. */
const GREATEST_SHIFT = 2000;

export function readLine(line: SourceLine): Line {
  const written = withoutMarkdown(line.source);
  const text = written.replace(NOT_SAID, (span) => span.charAt(0) + '_'.repeat(span.length - 2) + span.slice(-1));
  return { source: line.source, start: line.start, leadIn: line.leadIn, written, text };
}

/** A line of code or of a program's output, where nothing is Markdown. */
export function verbatimLine(line: SourceLine): Line {
  return { ...line, written: line.source, text: line.source };
}

export function withoutMarkdown(source: string): string {
  const content = source.replace(LINE_MARKS, '');
  return (content.startsWith('|') ? joinCells(content) : content)
    .replace(DECORATION, '$1$2')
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

/** Where a stretch of a line stands in the message. It is approximate when Markdown breaks the words up. */
export function locate(line: Line, { start, end }: Span): Span {
  const shift = line.source.slice(start, end + GREATEST_SHIFT).indexOf(line.written.slice(start, end));
  const offset = line.start + Math.max(shift, 0);
  return { start: offset + start, end: offset + end };
}
