import type { Command } from './command.ts';
import { findOption, readLeadingOptions } from './options.ts';

/** A program in another language that stands in the command line. */
export interface InlineCode {
  readonly text: string;
  /** The same, with spaces in place of comments and of what is inside strings. Offsets agree with `text`. */
  readonly bare: string;
}

const INTERPRETER = /^(?:(python[\d.]*|py)|(node|bun|tsx)|ruby|perl)$/;
const STRING = String.raw`"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?`;

/** The code given to `python -c`, `node -e` and the like, or to one of them on its input. */
export function inlineCode({ program, words, input }: Command): InlineCode | undefined {
  const [interpreter, python, javaScript] = INTERPRETER.exec(program) ?? [];
  if (!interpreter) return undefined;
  const codeOptions = python ? '-c' : javaScript ? '-e --eval -p --print' : '-e -E';
  const read = readLeadingOptions(words.slice(1), `${codeOptions} ${python ? '-m' : ''}`);
  const readsInput = !findOption(read, '-m') && (read.operands[0]?.value ?? '-') === '-';
  const text = findOption(read, codeOptions)?.value?.resolved ?? (readsInput ? input : undefined);
  return text === undefined ? undefined : { text, bare: javaScript ? bareJavaScript(text) : bareScript(text) };
}

export function bareJavaScript(code: string): string {
  const template = String.raw`\x60[^\x60\\]*(?:\\[^][^\x60\\]*)*\x60?`;
  return code.replace(new RegExp(String.raw`${STRING}|${template}|//.*|/\*[^]*?(?:\*/|$)`, 'g'), blank);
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

/** The shell commands that the code hands over as plain strings. */
export function shellCallsIn(code: InlineCode): string[] {
  const calls = /\b(?:system|popen|execSync|subprocess\.\w+)\(\s*f?(['"`] *['"`])/dg;
  return Array.from(code.bare.matchAll(calls), (call) => stringAt(code, call, 1));
}

/** The files that the code opens for writing, where a string names them, directly or through a variable. */
export function filesWrittenBy(code: InlineCode): string[] {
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
  return text.slice(start + 1, end - 1);
}
