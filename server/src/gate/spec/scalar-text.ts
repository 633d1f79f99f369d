import { isScalar, parseDocument } from 'yaml';
import { applyEdits, type Edit, shifted, type Span } from '../../system/index.ts';
import type { Scalar } from './nodes.ts';

/** One escape of a double-quoted scalar, valid or not. */
export const ESCAPE = /\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|\r\n|.)/gsu;

interface Alignment {
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

/** A long regex is located once for each of its tokens, which would otherwise take quadratic time. */
const alignments = new WeakMap<Scalar, Alignment>();

/** Where a part of a scalar's text is written, seen through quotes, escapes, indentation and folding. */
export function locate(scalar: Scalar, { start, end }: Span): Span {
  const origin = scalar.span.start;
  if (scalar.source === scalar.text) return { start: origin + start, end: origin + end };
  const { starts, ends } = alignmentOf(scalar);
  const from = starts[start] ?? ends.at(-1) ?? contentStart(scalar);
  return { start: origin + from, end: origin + (end > start ? (ends[end - 1] ?? from) : from) };
}

/** The edits of the spec that make these edits of a scalar's text. Its style is kept where it can hold the result. */
export function editScalar(scalar: Scalar, edits: readonly Edit[]): Edit[] {
  const edited = applyEdits(scalar.text, edits);
  const inPlace = edits.map(({ span, text }) => ({ span: locate(scalar, span), text: writtenIn(scalar, text) }));
  return canHold(scalar, inPlace, edited) ? inPlace : [replaceScalar(scalar, quoteScalar(edited))];
}

/** Puts one line of YAML in the place of a scalar. A comment on a block scalar's first line stays. */
export function replaceScalar({ span, style, source }: Scalar, yaml: string): Edit {
  const comment = style === 'block' ? /^\S+([ \t]+#.*)/.exec(source)?.[1] : undefined;
  return { span, text: yaml + (comment ?? '') };
}

function writtenIn({ style, source }: Scalar, text: string): string {
  if (style === 'single' || style === 'double') return escapeFor(style, text);
  const [lineStart = '\n'] = /\r?\n +(?=\S)/.exec(source) ?? [];
  return text.replaceAll('\n', lineStart);
}

function canHold({ style, source, span, inFlow }: Scalar, edits: readonly Edit[], text: string): boolean {
  if (style === 'bare' || (style === 'plain' && !isPlainSafe(text, inFlow))) return false;
  if (!/[\r\n]/.test(source)) return style === 'double' || !hasControl(text);
  // Folding and indentation have many rules, so the parser is asked.
  const written = applyEdits(source, shifted(edits, -span.start));
  const { contents, errors } = parseDocument(`${written}\n`, { schema: 'failsafe' });
  const indentOf = (yaml: string) => /\n( *)\S/.exec(yaml)?.[1] ?? '';
  const keepsIndent = style !== 'block' || indentOf(written) === indentOf(source);
  return errors.length === 0 && keepsIndent && isScalar(contents) && contents.value === text;
}

/** YAML for `text`, with quotes only if it needs them. */
export function writeScalar(text: string, inFlow: boolean): string {
  return isPlainSafe(text, inFlow) ? text : quoteScalar(text);
}

/** Single quotes leave backslashes alone, so they are used unless the text needs an escape. */
export function quoteScalar(text: string): string {
  return hasControl(text) ? JSON.stringify(text) : `'${escapeFor('single', text)}'`;
}

function escapeFor(style: Scalar['style'], text: string): string {
  return style === 'single' ? text.replaceAll("'", "''") : JSON.stringify(text).slice(1, -1);
}

function isPlainSafe(text: string, inFlow: boolean): boolean {
  const isMisread = /^$|^[\s[\]{},&*!|>%@`"'#]|^[-?:](?:\s|$)|:(?:\s|$)|\s#|\s$/.test(text);
  return !isMisread && !hasControl(text) && !(inFlow && /[[\]{},]/.test(text));
}

function hasControl(text: string): boolean {
  return /[^ -~\u00a0-\uffff]/.test(text);
}

function alignmentOf(scalar: Scalar): Alignment {
  const alignment = alignments.get(scalar) ?? align(scalar);
  alignments.set(scalar, alignment);
  return alignment;
}

/** Walks text and source together. They differ only in escapes and in white space that YAML drops or folds. */
function align(scalar: Scalar): Alignment {
  const { source, text, style } = scalar;
  const escape = new RegExp(ESCAPE, 'suy');
  const starts: number[] = [];
  const ends: number[] = [];
  let at = contentStart(scalar);
  const take = (width: number, characters = 1) => {
    for (let taken = 0; taken < characters; taken++) {
      starts.push(at);
      ends.push(at + width);
    }
    at += width;
  };
  while (starts.length < text.length) {
    const wanted = text.charAt(starts.length);
    const found = source.charAt(at);
    escape.lastIndex = at;
    const [escaped] = (style === 'double' && found === '\\' && escape.exec(source)) || [];
    if (escaped !== undefined) take(escaped.length, decodedLength(escaped, text, starts.length));
    else if (found === wanted) take(style === 'single' && found === "'" ? 2 : 1);
    else if (/[\r\n]/.test(found) && /\s/.test(wanted)) take(source.startsWith('\r\n', at) ? 2 : 1);
    else if (/\s/.test(found)) at++;
    else take(0);
  }
  return { starts, ends };
}

function decodedLength(escaped: string, text: string, offset: number): number {
  if (/^\\[\r\n]/.test(escaped)) return 0;
  // The parser keeps an invalid escape as it is written.
  if (escaped !== '\\\\' && text.startsWith(escaped, offset)) return escaped.length;
  return /^\\U(?!0000)/.test(escaped) ? 2 : 1;
}

function contentStart({ source, text, style }: Scalar): number {
  if (style === 'block') return /^.*(?:\r\n?|\n|$)/.exec(source)?.[0].length ?? 0;
  return style === 'plain' || source === text ? 0 : 1;
}
