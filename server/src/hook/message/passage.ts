import type { Span } from '../../system/index.ts';
import type { PlainLine, SourceLine } from './markdown.ts';

/** A part of one line, such as a sentence, a clause or a few words. */
export interface Passage extends Span {
  readonly line: PlainLine;
}

/** How far from a word its context is read. It keeps the work linear in a sentence that never ends. */
const REACH = 240;

const SENTENCE_END = /[.!?…](?<!\b\w\.\w.)[.!?…]{0,8}(?=["')\]]{0,3}(?: |$))|[。！？]/g;

/** The sentences of a line, or of a part of it. */
export function sentencesOf(line: PlainLine, part: Span = wholeLine(line)) {
  const sentences: (Passage & { readonly isQuestion: boolean })[] = [];
  let start = part.start;
  const add = (marks: Span) => {
    const passage = trimmed(line, start, marks.start);
    const isQuestion = /[?？]/.test(line.text.slice(marks.start, marks.end));
    if (passage) sentences.push({ line, start: passage.start, end: passage.end, isQuestion });
    start = marks.end;
  };
  spansOf(SENTENCE_END, { line, start, end: part.end }).forEach(add);
  add({ start: part.end, end: part.end });
  return sentences;
}

/** The sentence that contains some words, or the sentences that they span. */
export function sentenceAround(words: Passage): Passage {
  const near = around(words, wholeLine(words.line));
  const spanned = sentencesOf(words.line, near).filter((sentence) => overlap(sentence, words));
  return { line: words.line, start: spanned[0]?.start ?? words.start, end: spanned.at(-1)?.end ?? words.end };
}

export function wholeLine(line: PlainLine): Passage {
  return { line, start: 0, end: line.text.length };
}

/** A whole line of code or of a program's output, where nothing is Markdown. */
export function verbatim(line: SourceLine): Passage {
  return wholeLine({ ...line, written: line.source, text: line.source });
}

export function textOf({ line, start, end }: Passage): string {
  return line.text.slice(start, end);
}

export function writtenOf({ line, start, end }: Passage): string {
  return line.written.slice(start, end);
}

/** The part of `scope` that is within reach of `words`. */
export function around(words: Span, scope: Passage): Passage {
  const start = Math.max(scope.start, words.start - REACH);
  return { line: scope.line, start, end: Math.min(scope.end, words.end + REACH) };
}

export function isInBrackets({ line: { text }, start }: Passage): boolean {
  return text.lastIndexOf('(', start) > text.lastIndexOf(')', start);
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function wordsBetween(line: PlainLine, start: number, end: number): number {
  const words = line.text.slice(start, end).split(' ');
  return words.filter((word) => word !== '').length;
}

/** Where a regex with the `g` flag matches in a passage. */
export function spansOf(regex: RegExp, passage: Passage): Span[] {
  const text = textOf(passage);
  const spans: Span[] = [];
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    spans.push({ start: passage.start + match.index, end: passage.start + regex.lastIndex });
  }
  return spans;
}

/** What is left of a passage between the cuts. */
export function cut(passage: Passage, cuts: readonly Span[]): Passage[] {
  const pieces: (Passage | undefined)[] = [];
  let start = passage.start;
  for (const next of cuts.toSorted((a, b) => a.start - b.start)) {
    pieces.push(trimmed(passage.line, start, next.start));
    start = Math.max(start, next.end);
  }
  pieces.push(trimmed(passage.line, start, passage.end));
  return pieces.filter((piece) => piece !== undefined);
}

function trimmed(line: PlainLine, from: number, to: number): Passage | undefined {
  let start = from;
  let end = to;
  while (start < end && ' ,'.includes(line.text.charAt(start))) start++;
  while (end > start && ' ,'.includes(line.text.charAt(end - 1))) end--;
  return start < end ? { line, start, end } : undefined;
}
