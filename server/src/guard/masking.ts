import type { Command, CommandLine, Word } from '../shell/index.ts';
import type { Span } from '../system/index.ts';
import { dataWords, takesInputAsData } from './data.ts';
import { onlyExplains } from './idle.ts';
import { type Blanker, blankerFor, scriptIn } from './statements.ts';

interface Patch extends Span {
  /** Of the same length. Spaces by default. */
  readonly replacement?: string;
}

/**
 * The line as it was written, with spaces in place of comments, help calls, exempt commands and data.
 * The data of the commands that `keepsData` picks stays.
 */
export function maskedSource(
  line: CommandLine,
  exempt: ReadonlySet<Command>,
  keepsData: (command: Command) => boolean = () => false,
): string {
  const isIdle = (command: Command) => exempt.has(command) || onlyExplains(command);
  const busy = new Set(line.commands.filter((command) => !isIdle(command)).flatMap((one) => [one, ...one.wrappers]));
  const patches = [
    ...commentsIn(line),
    ...[...line.commands, ...line.wrappers].flatMap((command): Patch[] => {
      if (!busy.has(command)) return isInPlace(line, command.words[0]) ? [command, ...heredocsOf(command)] : [];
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
