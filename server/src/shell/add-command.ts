import type { Span } from '../system/index.ts';
import { cmdletName } from './cmdlets.ts';
import type { Command, Dialect, Redirect, Word } from './command.ts';
import { pathFrom } from './folder.ts';
import { awkProgram, inlineCode, shellCallsIn } from './inline-code.ts';
import { findOption, lists, readArguments } from './options.ts';
import { outputOf } from './output.ts';
import { deeper, inSubshell, type PlaceInLine, type LineReading, setVariable, spend } from './reading.ts';
import { type Inner, unwrap } from './unwrap.ts';
import { type Locate, plainWord, programName } from './words.ts';

type SimpleCommand = Span & Pick<Command, 'words' | 'assignments' | 'redirects' | 'dialect'>;

/** Records a command, or what it starts, and notes what it changes for the commands after it. */
export function addCommand(reading: LineReading, simple: SimpleCommand, place: PlaceInLine): void {
  const command: Command = {
    ...simple,
    program: simple.dialect === 'powershell' ? cmdletName(simple.words[0]) : programName(simple.words[0]),
    input: scriptFileOf(reading, simple, place) ?? inputFrom(reading, simple.redirects, place),
    wrappers: place.wrappers,
    joinedBy: place.joinedBy,
    within: place.within,
    folder: place.shell.folder,
    remote: place.remote,
    absentFile: place.absentFile,
  };
  for (const word of command.words) spend(reading, word.resolved.length + 1);

  const listed = reading.commands.length;
  const inners = innersOf(command);
  const worksToo = inners.some((inner) => inner.alongside);
  if (worksToo) reading.commands.push(command);
  for (const inner of inners) addInner(reading, command, inner, place);
  if (!worksToo) (reading.commands.length > listed ? reading.wrappers : reading.commands).push(command);

  changeShell(command, place);
  rememberFile(reading, command);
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
  const place: PlaceInLine = {
    ...deeper(lists('eval source . builtin command', outer.program) ? from : inSubshell(from)),
    wrappers: [...from.wrappers, outer],
    input: inner.readsInput ? undefined : outer.input,
    remote: from.remote || inner.remote === true,
  };
  if (inner.remote) place.shell.folder = undefined;
  if (inner.folder) place.shell.folder = pathFrom(outer.folder, inner.folder.resolved);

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
      addCommand(reading, simple, place);
      return;
    }
    case 'script': {
      const text = inner.script.resolved;
      reading.readScript(text, inner.dialect, { ...place, locate: locateIn(inner.script, text) });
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

function changeShell({ program, words, assignments }: Command, { shell }: PlaceInLine): void {
  if (lists('cd pushd popd set-location push-location pop-location', program)) {
    const target = readArguments(words.slice(1)).operands[0]?.resolved ?? '~';
    const goesBack = target === '-' || program.startsWith('pop');
    const next = goesBack ? shell.previousFolder : pathFrom(shell.folder, target);
    shell.previousFolder = program.startsWith('pop') ? undefined : shell.folder;
    shell.folder = next;
  } else if (program === 'read' || program === 'unset') {
    for (const { value } of words.slice(1)) shell.variables.set(value, undefined);
  } else if (words.length === 0 || lists('export local declare readonly', program)) {
    for (const { resolved } of words.length === 0 ? assignments : words.slice(1)) {
      const [, name, append, value] = /^(\w+)(\+?)=(.*)$/s.exec(resolved) ?? [];
      if (name) setVariable(shell, name, append || value?.startsWith('(') ? undefined : value);
    }
  }
}

function rememberFile({ files }: LineReading, command: Command): void {
  const target = command.redirects.find(({ access, descriptor = 1 }) => access === 'overwrite' && descriptor === 1);
  const text = target && outputOf(command);
  if (target && text !== undefined) files.set(fileKey(command.folder, target.target), text);
}

function fileKey(folder: string | undefined, { text, resolved }: Word): string {
  return text.startsWith('<(') ? text : (pathFrom(folder, resolved) ?? resolved);
}
