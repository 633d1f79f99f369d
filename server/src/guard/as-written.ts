// Entries written for no-vibes expect the line as it was typed, with its wrappers, quotes and operators.
import type { EntrySet, PackEntry } from '../packs/index.ts';
import type { Command, CommandLine, Word } from '../shell/index.ts';
import type { Span } from '../system/index.ts';
import { dataWords, isHelpOrDryRun, onlyHandlesText, takesInputAsData } from './data.ts';
import type { LineSearch } from './line-search.ts';
import { type Blanker, blankerFor, scriptIn } from './statements.ts';

interface SourcePart extends Span {
  readonly text: string;
}

interface Patch extends Span {
  /** Of the same length. Spaces by default. */
  readonly replacement?: string;
}

const SEPARATOR = /&&|\|\||;/g;

/**
 * Tries entries on the typed line, and again with spaces for quotes. Data is left out, unless an entry names the
 * program that handles the data, as `echo b > /proc/sysrq-trigger` does.
 */
export function findAsWritten(
  line: CommandLine,
  entries: EntrySet,
  exempt: ReadonlySet<Command>,
  search: LineSearch,
): { entry: PackEntry; line: Span } | undefined {
  const possible = entries.within(`${line.source}\n${withoutQuotes(line.source)}`);
  if (possible.entries.length === 0) return undefined;
  const found = findIn(blankedSource(line, exempt), possible, search);
  if (found) return found;

  const programs = new Set(line.commands.filter(onlyHandlesText).map(({ program }) => program));
  for (const program of programs) {
    const naming = possible.where(({ pattern }) => pattern.split(/\\b|[^\w-]/).includes(program));
    if (naming.entries.length === 0) continue;
    const withData = blankedSource(line, exempt, (command) => command.program === program);
    const inData = findIn(withData, naming, search);
    if (inData) return inData;
  }
  return undefined;
}

export function withoutQuotes(text: string): string {
  return text.replace(/["'\\]/g, ' ');
}

function findIn(text: string, entries: EntrySet, search: LineSearch): { entry: PackEntry; line: Span } | undefined {
  const lines = splitAt({ text, start: 0, end: text.length }, /\n/g);
  const commands = lines.flatMap((line) => splitAt(line, SEPARATOR));
  const withinOne = search.first(entries, bothSpellings(commands));
  if (withinOne) return withinOne;

  // `push.*-f` must not reach into the next command, but `cd /srv && make` is meant to: it needs the separator.
  const lists = bothSpellings(lines.filter((line) => line.text.search(SEPARATOR) >= 0));
  for (let rest = entries, found; (found = search.first(rest, lists));) {
    const { entry, line } = found;
    const alone = entries.where((other) => other === entry);
    const crossed = alone.find(line.text)?.text ?? '';
    const joined = crossed.replace(/(?<=[^\s;&|]\s?)(&&|\|\||;)(?=\s?[^\s;&|])/g, ' ');
    if (!alone.find(joined)) return found;
    rest = rest.where((other) => other !== entry);
  }
  return undefined;
}

/** Each part keeps the separators on both sides of it, which entries use to tell where a command starts. */
function splitAt({ text, start }: SourcePart, separator: RegExp): SourcePart[] {
  const parts: SourcePart[] = [];
  let from = 0;
  const add = (to: number) => {
    parts.push({ text: text.slice(from, to).replaceAll('\n', ''), start: start + from, end: start + to });
  };
  for (const { index, 0: found } of text.matchAll(separator)) {
    add(index + found.length);
    from = index;
  }
  add(text.length);
  return parts;
}

function bothSpellings(parts: readonly SourcePart[]): SourcePart[] {
  // Blanked data leaves long runs of spaces, on which an entry such as ` +x` would be slow.
  const spellings = ({ text }: SourcePart) =>
    new Set([text, withoutQuotes(text)].map((one) => one.replace(/ {9,}/g, ' ')));
  return parts.flatMap((part) => Array.from(spellings(part), (text) => ({ ...part, text })));
}

/**
 * The line as it was written, with spaces in place of comments, help calls, exempt commands and data.
 * The data of the commands that `keepsData` picks stays.
 */
function blankedSource(
  line: CommandLine,
  exempt: ReadonlySet<Command>,
  keepsData: (command: Command) => boolean = () => false,
): string {
  const isSkipped = (command: Command) => exempt.has(command) || isHelpOrDryRun(command);
  const active = new Set(
    line.commands.filter((command) => !isSkipped(command)).flatMap((one) => [one, ...one.wrappers]),
  );
  const patches = [
    ...commentsIn(line),
    ...[...line.commands, ...line.wrappers].flatMap((command): Patch[] => {
      if (!active.has(command)) return isInPlace(line, command.words[0]) ? [command, ...heredocsOf(command)] : [];
      return keepsData(command) ? [] : dataIn(line, command);
    }),
  ];
  return applyPatches(line.source, patches);
}

function dataIn(line: CommandLine, command: Command): Patch[] {
  const blanker = blankerFor(command);
  const stored = takesInputAsData(command) ? heredocsOf(command) : [];
  const scripts = [...command.words.slice(1).flatMap((word) => scriptIn(word) ?? []), ...heredocsOf(command)];
  return [
    ...[...dataWords(command), ...stored].filter((word) => isInPlace(line, word)),
    ...(blanker ? scripts.filter((word) => isInPlace(line, word)).map((word) => stringsBlanked(word, blanker)) : []),
  ];
}

function heredocsOf({ redirects }: Command): Word[] {
  return redirects.filter(({ operator }) => operator.startsWith('<<')).map(({ target }) => target);
}

function stringsBlanked({ start, end, text, value }: Word, blanker: Blanker): Patch {
  const offset = text.indexOf(value);
  return offset < 0
    ? { start, end }
    : { start: start + offset, end: start + offset + value.length, replacement: blanker(value) };
}

/** Inside a script with escapes, a word's span is that of the whole script. */
function isInPlace({ source }: CommandLine, word: Word | undefined): boolean {
  return word !== undefined && word.end - word.start === word.text.length && source.startsWith(word.text, word.start);
}

function commentsIn({ source, commands }: CommandLine): Span[] {
  const inCommand = new Uint8Array(source.length);
  for (const { start, end } of commands) if (!inCommand[start]) inCommand.fill(1, start, end);
  const comments: Span[] = [];
  const opener = /(?<!\S)#/g;
  for (let match; (match = opener.exec(source));) {
    if (inCommand[match.index]) continue;
    const lineEnd = source.indexOf('\n', match.index);
    opener.lastIndex = lineEnd < 0 ? source.length : lineEnd;
    comments.push({ start: match.index, end: opener.lastIndex });
  }
  return comments;
}

function applyPatches(source: string, patches: Patch[]): string {
  let result = '';
  for (const { start, end, replacement } of patches.sort((a, b) => a.start - b.start)) {
    if (end <= result.length) continue;
    const text = start >= result.length ? replacement : undefined;
    result += source.slice(result.length, start);
    result += text ?? ' '.repeat(end - result.length);
  }
  return result + source.slice(result.length);
}
