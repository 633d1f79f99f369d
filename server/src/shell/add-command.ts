import type { Span } from '../system/index.ts';
import { changeShell } from './builtins.ts';
import { cmdletName } from './cmdlets.ts';
import type { Command, Dialect, Redirect, Word } from './command.ts';
import { pathFrom } from './folder.ts';
import { callFunction, setTrap } from './functions.ts';
import { awkProgram, inlineCode, shellCallsIn } from './inline-code.ts';
import { placeOfInner } from './inner-place.ts';
import { findOption, readArguments } from './options.ts';
import { outputOf } from './output.ts';
import { type PlaceInLine, type LineReading, spend } from './reading.ts';
import { FOLDER, isCertain } from './scope.ts';
import { type Inner, unwrap } from './unwrap.ts';
import { type Locate, plainWord, programName } from './words.ts';

type SimpleCommand = Span & Pick<Command, 'words' | 'assignments' | 'redirects' | 'dialect'>;

/** Records a command, or what it starts, and notes what it changes for the commands after it. */
export function addCommand(reading: LineReading, simple: SimpleCommand, place: PlaceInLine, isWrapped = false): void {
  const command: Command = {
    ...(place.inexact ? withoutCertainty(simple) : simple),
    program: simple.dialect === 'powershell' ? cmdletName(simple.words[0]) : programName(simple.words[0]),
    input: scriptFileOf(reading, simple, place) ?? inputFrom(reading, simple.redirects, place),
    wrappers: place.wrappers,
    joinedBy: place.joinedBy,
    within: place.within,
    folder: place.shell.folder,
    folderIsCertain: isCertain(place.shell.get(FOLDER)),
    folderIsGuessed: !place.shell.get(FOLDER)?.sure,
    remote: place.remote,
    absentFile: place.absentFile,
  };
  for (const word of command.words) spend(reading, word.resolved.length + 1);

  if (command.words.length > 0) place.shell.mayExit();
  // A wrapper such as `command` or `sudo` starts the program of that name, not the function.
  if (!isWrapped) callFunction(reading, command, place);

  const listed = reading.commands.length;
  const inners = innersOf(command);
  const worksToo = inners.some((inner) => inner.alongside);
  if (worksToo) reading.commands.push(command);
  for (const inner of inners) addInner(reading, command, inner, place);
  const startsOthers = reading.commands.length > listed || (command.program === 'trap' && inners.length > 0);
  if (!worksToo) (startsOthers ? reading.wrappers : reading.commands).push(command);

  changeShell(command, place);
  rememberFile(reading, command);
}

function withoutCertainty(simple: SimpleCommand): SimpleCommand {
  const doubted = (word: Word): Word => ({ ...word, certain: false });
  return {
    ...simple,
    words: simple.words.map(doubted),
    assignments: simple.assignments.map(doubted),
    redirects: simple.redirects.map((redirect) => ({ ...redirect, target: doubted(redirect.target) })),
  };
}

/** The standard input that redirects give, or else the one that the place hands down. */
export function inputFrom(
  reading: LineReading,
  redirects: readonly Redirect[],
  place: PlaceInLine,
): string | undefined {
  const redirect = redirects.findLast(({ operator, descriptor }) => operator.startsWith('<') && !descriptor);
  if (!redirect) return place.input;
  if (redirect.operator.startsWith('<<')) return redirect.target.resolved;
  return reading.files.get(fileKey(place.shell.folder, redirect.target));
}

/** `psql -f FILE` reads the file as it would read its input. */
function scriptFileOf({ files }: LineReading, { words }: SimpleCommand, { shell }: PlaceInLine): string | undefined {
  if (files.size === 0 || programName(words[0]) !== 'psql') return undefined;
  const file = findOption(readArguments(words.slice(1), '-f --file'), '-f --file')?.value;
  return file && files.get(fileKey(shell.folder, file));
}

function innersOf(command: Command): readonly Inner[] {
  const code = inlineCode(command) ?? awkProgram(command);
  if (code) {
    return shellCallsIn(code).map((call) => {
      const script = { ...plainWord(call, command), text: '' };
      return { kind: 'script', script, dialect: 'posix', alongside: true, readsInput: true };
    });
  }
  const inners = unwrap(command);
  const [name] = command.words;
  return inners.length === 0 && name?.resolved.includes('/') ? [{ kind: 'file', file: name }] : inners;
}

function addInner(reading: LineReading, outer: Command, inner: Inner, from: PlaceInLine): void {
  const place = placeOfInner(outer, inner, from);
  const readText = (text: string | undefined, dialect: Dialect) => {
    if (text === undefined) return;
    reading.readScript(text, dialect, { ...place, input: undefined, locate: locateIn(plainWord('', outer), text) });
  };
  switch (inner.kind) {
    case 'words': {
      const found = inner.words.findIndex(({ value }) => !/^\w+=/.test(value));
      const first = found < 0 ? inner.words.length : found;
      const simple: SimpleCommand = {
        start: inner.words[0]?.start ?? outer.start,
        end: inner.alongside ? (inner.words.at(-1)?.end ?? outer.end) : outer.end,
        assignments: inner.words.slice(0, first),
        words: inner.words.slice(first),
        // The redirects of `docker exec` work on this machine, not in the container.
        redirects: inner.remote || inner.alongside ? [] : outer.redirects,
        dialect: outer.dialect,
      };
      addCommand(reading, simple, place, true);
      return;
    }
    case 'script': {
      const text = inner.script.resolved;
      const locate = locateIn(inner.script, text);
      const read = (at: PlaceInLine) => reading.readScript(text, inner.dialect, { ...at, locate });
      if (outer.program === 'trap') setTrap(reading, outer, place, read);
      else read(place);
      return;
    }
    case 'input': {
      readText(outer.input, inner.dialect);
      return;
    }
    case 'file': {
      const text =
        inner.file.value === '/dev/stdin' ? outer.input : reading.files.get(fileKey(outer.folder, inner.file));
      const isOtherLanguage = text !== undefined && /^#!(?!.*sh\b)/.test(text);
      readText(isOtherLanguage ? undefined : text, 'posix');
      return;
    }
  }
}

function locateIn({ start, end, text }: Word, script: string): Locate {
  const offset = text.length === end - start ? [0, 1].find((quotes) => text.startsWith(script, quotes)) : undefined;
  if (offset === undefined) return () => ({ start, end });
  return (from, to) => ({ start: start + offset + from, end: start + offset + to });
}

function rememberFile({ files }: LineReading, command: Command): void {
  const target = command.redirects.find(({ access, descriptor = 1 }) => access === 'overwrite' && descriptor === 1);
  const text = target && outputOf(command);
  if (target && text !== undefined) files.set(fileKey(command.folder, target.target), text);
}

function fileKey(folder: string | undefined, { text, resolved }: Word): string {
  return text.startsWith('<(') ? text : (pathFrom(folder, resolved) ?? resolved);
}
