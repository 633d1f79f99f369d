import { shellWord } from '../system/index.ts';
import type { Command } from './command.ts';
import { interpreterSyntaxOf, invocationOf } from './interpreters.ts';
import { findOption, lists, readArguments } from './options.ts';

/** A program in another language that stands in the command line. */
export interface InlineCode {
  readonly text: string;
  /** The same, with spaces in place of comments and of what is inside strings. Offsets agree with `text`. */
  readonly bare: string;
}

const STRING = String.raw`"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?`;
const BLANKED_STRING = String.raw`['"\x60] *['"\x60]`;

/** The code given to `python -c`, `node -e`, `rails runner` and the like, or to one of them on its input. */
export function inlineCode(command: Command): InlineCode | undefined {
  const { program, words, input } = command;
  const syntax = interpreterSyntaxOf(program);
  if (!syntax?.inline && !lists('rails manage.py', program)) return undefined;
  const invocation = invocationOf(words, input, syntax);
  const text = codeForConsole(command) ?? (invocation?.kind === 'inline' ? invocation.text : undefined);
  return text === undefined
    ? undefined
    : { text, bare: syntax?.family === 'javascript' ? bareJavaScript(text) : bareScript(text) };
}

/** The program of an `awk`, which is of interest only for the commands that it may start. */
export function awkProgram({ program, words }: Command): InlineCode | undefined {
  if (program !== 'awk' && program !== 'gawk') return undefined;
  const text = readArguments(words.slice(1), '-f -F -v').operands[0]?.resolved;
  return text === undefined ? undefined : { text, bare: bareScript(text) };
}

/** A framework's console. */
function codeForConsole({ words, input }: Command): string | undefined {
  const opening = words.slice(0, 3).map(({ value }) => value);
  const [call] = /(manage\.py shell\w*|artisan tinker|rails (runner|r|console|c))( |$)/.exec(opening.join(' ')) ?? [];
  if (!call) return undefined;
  const read = readArguments(words.slice(1), '-c --command --execute -e --environment');
  const given = findOption(read, '-c --command --execute')?.value;
  return (given ?? (call.startsWith('rails r') ? read.operands[1] : undefined))?.resolved ?? input;
}

export function bareJavaScript(code: string): string {
  const template = String.raw`\x60[^\x60\\]*(?:\\[^][^\x60\\]*)*\x60?`;
  const regex = String.raw`(?<=[=(,:!&|] ?)/(?:\\.|[^/\\\n]){1,300}/`;
  return code.replace(new RegExp(String.raw`${STRING}|${template}|//.*|/\*[^]*?(?:\*/|$)|${regex}`, 'g'), blank);
}

function bareScript(code: string): string {
  return code.replace(new RegExp(String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${STRING}|#.*`, 'g'), blank);
}

/** Spaces of the same length as a comment or a string. A string keeps a quote at each end. */
export function blank(token: string): string {
  const quote = token.charAt(0);
  const isString = token.length > 1 && `'"\``.includes(quote);
  return isString ? quote + ' '.repeat(token.length - 2) + quote : ' '.repeat(token.length);
}

/** The shell commands that the code hands over as a string, or as a list of strings. */
export function shellCallsIn(code: InlineCode): string[] {
  if (!/system|popen|exec|subprocess/.test(code.bare)) return [];
  const caller = String.raw`\b(?:system|popen|execSync|shell_exec|subprocess\.\w+)\(\s*`;
  const calls = new RegExp(String.raw`${caller}(?:f?(${BLANKED_STRING})|\[([^[\]]*)\])`, 'dg');
  return Array.from(code.bare.matchAll(calls), (call) =>
    call[1] === undefined ? wordsListed(code, call).map(shellWord).join(' ') : stringAt(code, call, 1),
  );
}

/** What the code passes as a string to a function that runs SQL. */
export function queriesIn(code: InlineCode): string[] {
  const calls = /(?<=\S)\.(?:execute|executescript|exec|query|run|sql)\(\s*(?:text\()?f?(['"`] *['"`])/dg;
  return Array.from(code.bare.matchAll(calls), (call) => stringAt(code, call, 1));
}

/** An item that is no string stands as a variable. */
function wordsListed({ text }: InlineCode, call: RegExpExecArray): string[] {
  const [start] = call.indices?.[2] ?? [0];
  return Array.from((call[2] ?? '').matchAll(/(['"] *['"])|[\w.]+/g), ({ 0: item, 1: string, index }) =>
    string ? text.slice(start + index + 1, start + index + item.length - 1) : `$${item}`,
  );
}

/** The files that the code opens for writing, where a string names them, directly or through a variable. */
export function filesWrittenBy(code: InlineCode): string[] {
  if (!/write|append|open/.test(code.bare)) return [];
  const path = String.raw`(?:(?:pathlib\.)?Path\(|os\.path\.expanduser\()?r?(['"\x60] *['"\x60])`;
  const assignments = code.bare.matchAll(new RegExp(String.raw`\b(\w+) ?= ?${path}\)? *(?:[;\n]|$)`, 'dg'));
  const variables = new Map(Array.from(assignments, (match) => [match[1], stringAt(code, match, 2)]));
  const file = String.raw`(?:${path}\)?|\b(\w+))`;
  const writes = [
    String.raw`\b(?:(?:write|append)File(?:Sync)?|File\.write)\(\s*${file}\s*,`,
    String.raw`${file}\.write_(?:text|bytes)\(`,
    String.raw`\bopen\(\s*${file}\s*,\s*(?:mode=)?(['"] *['"])`,
  ];
  return writes
    .flatMap((write) => [...code.bare.matchAll(new RegExp(write, 'dg'))])
    .filter((match) => match[3] === undefined || /[wax+]/.test(stringAt(code, match, 3)))
    .flatMap((match) => (match[1] === undefined ? (variables.get(match[2]) ?? []) : stringAt(code, match, 1)));
}

function stringAt({ text }: InlineCode, match: RegExpExecArray, group: number): string {
  const [start, end] = match.indices?.[group] ?? [0, 0];
  const quotes = end - start >= 6 && /^("{3}|'{3})/.test(text.slice(start, start + 3)) ? 3 : 1;
  return text.slice(start + quotes, end - quotes);
}
