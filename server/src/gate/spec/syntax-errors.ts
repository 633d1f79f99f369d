import type { ErrorCode } from 'yaml';
import {
  type Edit,
  type Fix,
  insertion,
  lineAt,
  printable,
  replaceFix,
  shorten,
  type Span,
  wholeLines,
} from '../../system/index.ts';
import { TEXT_KEYS } from './check.ts';
import type { Mistake } from './mistake.ts';
import { quoteScalar } from './scalar-text.ts';

export interface YamlError {
  readonly code: ErrorCode;
  readonly message: string;
  readonly span: Span;
}

interface YamlLine extends Span {
  readonly text: string;
}

type SyntaxMistake = Omit<Mistake, 'code'>;
type Explain = (text: string, line: YamlLine, error: YamlError) => SyntaxMistake | undefined;

/** Past this many, the file is probably not a spec, and more messages would not help. */
const MAX_SYNTAX_ERRORS = 100;
const TAB_MESSAGE = 'YAML does not allow tabs in indentation. Use spaces.';

/** The parser reports where it failed, often twice and in its own terms. This says what was typed wrongly. */
export function explainSyntaxErrors(text: string, errors: readonly YamlError[]): Mistake[] {
  const fence = errors.length > 0 ? findCodeFence(text) : undefined;
  if (fence) return [fence];
  const mistakes: Mistake[] = [];
  let coveredUpTo = -1;
  for (const error of errors.toSorted((a, b) => a.span.start - b.span.start).slice(0, MAX_SYNTAX_ERRORS)) {
    if (error.span.start > coveredUpTo) mistakes.push({ code: 'yaml-syntax', ...explain(text, error) });
    coveredUpTo = Math.max(coveredUpTo, lineAt(text, Math.max(error.span.start, error.span.end - 1)).end);
  }
  return joinTabMistakes(mistakes);
}

/** A spec that was copied from a chat or a README with its fence. The parser then fails on every line. */
function findCodeFence(text: string): Mistake | undefined {
  const fences = Array.from(text.matchAll(/^```.*/gm), ({ index }) => lineAt(text, index));
  if (fences[0] === undefined) return undefined;
  const edits = fences.map((fence) => ({ span: wholeLines(text, fence), text: '' }));
  const message = 'This is a Markdown code fence, which is not part of the spec. Remove it.';
  const fixes = [{ title: 'Remove the fence', edits }];
  return { code: 'yaml-syntax', span: fences[0], message, fixes, breaksWholeSpec: true };
}

/** Whoever indents one line with tabs indents them all so, and wants one fix. Other errors may follow from that. */
function joinTabMistakes(mistakes: Mistake[]): Mistake[] {
  const tabs = mistakes.filter(({ message }) => message === TAB_MESSAGE);
  const edits = tabs.flatMap(({ fixes = [] }) => fixes.flatMap((fix) => fix.edits));
  const fixes = [{ title: 'Indent with spaces', edits }];
  return tabs.length > 0 ? tabs.map((mistake) => ({ ...mistake, fixes, breaksWholeSpec: true })) : mistakes;
}

function explain(text: string, error: YamlError): SyntaxMistake {
  const start = Math.min(error.span.start, text.trimEnd().length);
  const line = readLine(text, start);
  for (const cause of CAUSES) {
    const explanation = cause(text, line, error);
    if (explanation) return explanation;
  }
  const span = { start, end: Math.max(start, Math.min(error.span.end, line.end)) };
  return { span, message: `This is not valid YAML. ${printable(shorten(error.message, 200))}.` };
}

const conflictMarker: Explain = (_text, line) => {
  if (!/^([<=>])\1{6}(?: |$)/.test(line.text)) return undefined;
  return { span: line, message: 'This is a marker of a merge conflict. Resolve the conflict.' };
};

const tabIndentation: Explain = (text, line) => {
  const [indent] = /^ *\t\s*/.exec(line.text) ?? [];
  if (indent === undefined) return undefined;
  const span = { start: line.start, end: line.start + indent.length };
  const spaces = ' '.repeat(expectedIndent(text, line) ?? 2);
  return { span, message: TAB_MESSAGE, fixes: [replaceFix('Indent with spaces', span, spaces)] };
};

const missingSpace: Explain = (_text, line) => {
  const [head] = /^ *-(?=\w+:)|^ *(?:- +)?\w+:(?=\S)/.exec(line.text) ?? [];
  if (head === undefined) return undefined;
  const end = line.start + head.length;
  const message = `YAML needs a space after this "${head.slice(-1)}".`;
  return { span: { start: end - 1, end }, message, fixes: [{ title: 'Add the space', edits: [insertion(end, ' ')] }] };
};

const misalignedLine: Explain = (text, line, { code }) => {
  if (!/INDENT|IMPLICIT_KEY|MISSING_CHAR/.test(code)) return undefined;
  // A key that is indented too far reads as more of the value above it, which is where the parser fails.
  const suspects = code === 'BLOCK_AS_IMPLICIT_KEY' ? [line, readLine(text, wholeLines(text, line).end)] : [line];
  for (const suspect of suspects) {
    const [, indent, word] = /^( +)(-(?= \w)|\w+(?=:(?: |$)))/.exec(suspect.text) ?? [];
    const expected = expectedIndent(text, suspect);
    if (indent === undefined || word === undefined || expected === undefined || expected === indent.length) continue;
    const start = suspect.start + indent.length;
    const peer = word === '-' ? 'the check' : 'the keys of the check';
    return {
      span: { start, end: start + word.length },
      message: `This line is indented by ${indent.length}, but needs ${expected} to line up with ${peer} above it.`,
      fixes: [{ title: 'Line it up', edits: reindent(text, suspect, indent.length, expected) }],
    };
  }
  return undefined;
};

const unclosedQuote: Explain = (text, line, error) => {
  const [, mark] = /^Missing closing (["'])quote/.exec(error.message) ?? [];
  if (mark === undefined) return undefined;
  const opening = readLine(text, text.lastIndexOf(mark, line.end));
  const start = opening.start + Math.max(0, opening.text.search(new RegExp(`(?<=[:{[,-] *)${mark}`)));
  const end = opening.start + opening.text.trimEnd().length;
  const fixes = [{ title: 'Close the quote', edits: [insertion(end, mark)] }];
  return { span: { start, end }, message: `This quote is never closed. End the value with ${mark}.`, fixes };
};

const unquotedText: Explain = (_text, line, error) => {
  const keys = Array.from(line.text.matchAll(/(?<=^\s*|[{,-]\s*)(\w+): +/g));
  const key = keys.findLast(({ index }) => line.start + index < error.span.start);
  if (key === undefined || !TEXT_KEYS.has(key[1] ?? '')) return undefined;
  const start = line.start + key.index + key[0].length;
  const rest = line.text.slice(start - line.start).trimEnd();
  const inFlow = /[{,]/.test(line.text.slice(0, key.index)) || /\bflow\b/.test(error.message);
  const value = inFlow ? rest.slice(0, rest.search(/\s*(?:,\s*(?:\w+: |#|$)|\s#|}[\s,\]}]*$|$)/)) : rest;
  const span = { start, end: start + value.length };
  if (error.span.start > span.end || !/[[\]{}"'@`%|>]|: /.test(value)) return undefined;
  const inner = value.replace(/^(["'])(.*)\1$/, '$2');
  const fixes: Fix[] = [replaceFix('Put it in single quotes', span, quoteScalar(inner))];
  return { span, message: 'YAML takes part of this value for its own syntax. Put the value in single quotes.', fixes };
};

const missingColon: Explain = (_text, line) => {
  const [, indent = '', word] = /^( *(?:- +)?)(\w+)[^:]*$/.exec(line.text) ?? [];
  if (word === undefined) return undefined;
  const start = line.start + indent.length;
  const message = 'This line is not "key: value". Add the colon or, if it continues the value above, indent it.';
  return { span: { start, end: start + word.length }, message };
};

const CAUSES = [
  conflictMarker,
  tabIndentation,
  missingSpace,
  misalignedLine,
  unclosedQuote,
  unquotedText,
  missingColon,
];

/** The indentation that lines `line` up with the list item above it: with its dash, or with its keys. */
function expectedIndent(text: string, line: YamlLine): number | undefined {
  const above = text.slice(Math.max(0, line.start - 2000), line.start);
  const [, indent, dash = ''] = Array.from(above.matchAll(/^([ \t]*)(- +)\w/gm)).at(-1) ?? [];
  if (indent === undefined) return undefined;
  const dashColumn = indent.includes('\t') ? 2 : indent.length;
  return line.text.trimStart().startsWith('-') ? dashColumn : dashColumn + dash.length;
}

/** Moves a line, and the deeper lines under it, from one indentation to another. */
function reindent(text: string, first: YamlLine, from: number, to: number): Edit[] {
  const edits: Edit[] = [];
  for (let line = first; line === first || line.text.search(/\S/) > from;) {
    edits.push({ span: { start: line.start, end: line.start + from }, text: ' '.repeat(to) });
    if (line.end === text.length) break;
    line = readLine(text, wholeLines(text, line).end);
  }
  return edits;
}

function readLine(text: string, offset: number): YamlLine {
  const span = lineAt(text, offset);
  return { ...span, text: text.slice(span.start, Math.min(span.end, span.start + 2000)) };
}
