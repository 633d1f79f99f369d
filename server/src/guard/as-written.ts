import type { EntrySet, PackEntry } from '../packs/index.ts';
import type { Command, CommandLine } from '../shell/index.ts';
import type { Span } from '../system/index.ts';
import { onlyHandlesText } from './data.ts';
import type { LineSearch } from './line-search.ts';
import { maskedSource } from './masking.ts';

interface Piece extends Span {
  readonly text: string;
}

const SEPARATOR = /&&|\|\||;/g;

/**
 * Tries entries on the line as it was typed, which is what entries written for no-vibes expect: with its wrappers,
 * quotes and operators, and again with spaces for quotes. Data stays out of it, unless an entry names the program
 * that handles the data, as `echo b > /proc/sysrq-trigger` does.
 */
export function findAsWritten(
  line: CommandLine,
  entries: EntrySet,
  exempt: ReadonlySet<Command>,
  search: LineSearch,
): { entry: PackEntry; line: Span } | undefined {
  const possible = entries.within(`${line.source}\n${withoutQuotes(line.source)}`);
  if (possible.entries.length === 0) return undefined;
  const found = findIn(maskedSource(line, exempt), possible, search);
  if (found) return found;

  const programs = new Set(line.commands.filter(onlyHandlesText).map(({ program }) => program));
  for (const program of programs) {
    const naming = possible.where(({ pattern }) =>
      pattern
        .replaceAll('\\b', ' ')
        .split(/[^\w-]+/)
        .includes(program),
    );
    if (naming.entries.length === 0) continue;
    const inData = findIn(
      maskedSource(line, exempt, (command) => command.program === program),
      naming,
      search,
    );
    if (inData) return inData;
  }
  return undefined;
}

export function withoutQuotes(text: string): string {
  return text.replace(/["'\\]/g, ' ');
}

function findIn(text: string, entries: EntrySet, search: LineSearch): { entry: PackEntry; line: Span } | undefined {
  const lines = piecesOf({ text, start: 0, end: text.length }, /\n/g);
  const commands = lines.flatMap((line) => piecesOf(line, SEPARATOR));
  const withinOne = search.first(entries, bothSpellings(commands));
  if (withinOne) return withinOne;

  // `push.*-f` must not reach into the next command, but `cd /srv && make` means to: it needs the separator.
  const lists = bothSpellings(lines.filter((line) => line.text.search(SEPARATOR) >= 0));
  for (let rest = entries, found; (found = search.first(rest, lists));) {
    const { entry, line } = found;
    const alone = entries.where((other) => other === entry);
    const crossed = alone.find(line.text)?.text ?? '';
    const blurred = crossed.replace(/(?<=[^\s;&|]\s?)(&&|\|\||;)(?=\s?[^\s;&|])/g, ' ');
    if (!alone.find(blurred)) return found;
    rest = rest.where((other) => other !== entry);
  }
  return undefined;
}

/** Each piece keeps the separators on both sides of it, which entries use to tell where a command starts. */
function piecesOf({ text, start }: Piece, separator: RegExp): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  const add = (to: number) => {
    pieces.push({ text: text.slice(from, to).replaceAll('\n', ''), start: start + from, end: start + to });
  };
  for (const { index, 0: found } of text.matchAll(separator)) {
    add(index + found.length);
    from = index;
  }
  add(text.length);
  return pieces;
}

function bothSpellings(pieces: readonly Piece[]): Piece[] {
  // Masked data leaves long runs of spaces, on which an entry such as ` +x` would be slow.
  const spellings = ({ text }: Piece) => new Set([text, withoutQuotes(text)].map((one) => one.replace(/ {9,}/g, ' ')));
  return pieces.flatMap((piece) => Array.from(spellings(piece), (text) => ({ ...piece, text })));
}
