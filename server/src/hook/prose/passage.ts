import type { Span } from '../../system/index.ts';
import type { Line } from './line.ts';

/** A stretch of a line. */
export interface Passage extends Span {
  readonly line: Line;
}

export interface Sentence extends Passage {
  readonly question: boolean;
}

/** How far from a word its context is read. It keeps the work linear in a sentence that never ends. */
const REACH = 240;

const SENTENCE_END = /[.!?…](?<!\b\w\.\w.)[.!?…]{0,8}(?=["')\]]{0,3}(?: |$))|[。！？]/g;

/** The sentences of a line, or of a part of it. */
export function sentencesOf(line: Line, part: Span = wholeLine(line)): Sentence[] {
  const sentences: Sentence[] = [];
  let start = part.start;
  const add = (marks: Span) => {
    const passage = trimmed(line, start, marks.start);
    const question = /[?？]/.test(line.text.slice(marks.start, marks.end));
    if (passage) sentences.push({ line, start: passage.start, end: passage.end, question });
    start = marks.end;
  };
  spansOf(SENTENCE_END, { line, start, end: part.end }).forEach(add);
  add({ start: part.end, end: part.end });
  return sentences;
}

/** The sentence that holds some words, or the sentences that they span. */
export function sentenceAround(words: Passage): Passage {
  const near = around(words, wholeLine(words.line));
  const spanned = sentencesOf(words.line, near).filter((sentence) => overlap(sentence, words));
  return { line: words.line, start: spanned[0]?.start ?? words.start, end: spanned.at(-1)?.end ?? words.end };
}

export function wholeLine(line: Line): Passage {
  return { line, start: 0, end: line.text.length };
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

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function wordsBetween(line: Line, start: number, end: number): number {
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

function trimmed(line: Line, from: number, to: number): Passage | undefined {
  let start = from;
  let end = to;
  while (start < end && ' ,'.includes(line.text.charAt(start))) start++;
  while (end > start && ' ,'.includes(line.text.charAt(end - 1))) end--;
  return start < end ? { line, start, end } : undefined;
}
