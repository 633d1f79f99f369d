import type { Word } from './command.ts';
import { findOption, readLeadingOptions } from './options.ts';
import { programName } from './words.ts';

/** What an interpreter is asked to do. `args` are the words that are left for that. */
export type Invocation = { readonly args: readonly Word[] } & (
  | { readonly kind: 'inline'; readonly text: string }
  | { readonly kind: 'file'; readonly file: Word }
  | { readonly kind: 'module'; readonly name: string }
  | { readonly kind: 'syntax-check' }
);

/** How an interpreter is called. Lists of options are separated by spaces. */
export interface InterpreterSyntax {
  readonly family?: 'shell' | 'javascript';
  readonly inline?: string;
  readonly syntaxCheck?: string;
  readonly valued?: string;
  /** It takes `run FILE` and `eval CODE` too. */
  readonly hasSubcommands?: boolean;
}

const NODE = {
  family: 'javascript',
  inline: '-e --eval -p --print -pe',
  valued: '-r --require --import --loader --input-type -C --conditions --test-reporter --test-name-pattern',
} as const;

const INTERPRETERS: readonly (readonly [RegExp, InterpreterSyntax])[] = [
  [/^(ba|da|z|k|a|fi)?sh$/, { family: 'shell', syntaxCheck: '-n', valued: '-o -O' }],
  [/^(node(js)?|tsx|ts-node)$/, { ...NODE, syntaxCheck: '-c --check' }],
  [/^(bun|deno)$/, { ...NODE, valued: '--require --config', hasSubcommands: true }],
  [/^(i?python[\d.]*|pypy3?|py)$/, { inline: '-c', valued: '-m -W -X' }],
  [/^ruby$/, { inline: '-e', syntaxCheck: '-c', valued: '-I -r' }],
  [/^perl$/, { inline: '-e -E', syntaxCheck: '-c', valued: '-I -M' }],
  [/^php$/, { inline: '-r', syntaxCheck: '-l', valued: '-d' }],
  [/^(lua|luajit|Rscript|julia|elixir)$/, { inline: '-e' }],
  [/^(pwsh|powershell)$/, {}],
];

/** For an interpreter that only a pack knows. */
export const USUAL_SYNTAX: InterpreterSyntax = { inline: '-e -c --eval', hasSubcommands: true };

export function interpreterSyntaxOf(program: string): InterpreterSyntax | undefined {
  return INTERPRETERS.find(([names]) => names.test(program))?.[1];
}

export function isShell(program: string): boolean {
  return interpreterSyntaxOf(program)?.family === 'shell';
}

/** Undefined for a program that is no interpreter, or one that is given nothing to run. */
export function invocationOf(
  words: readonly Word[],
  input?: string,
  syntax = interpreterSyntaxOf(programName(words[0])),
): Invocation | undefined {
  if (!syntax) return undefined;
  const { inline = '', syntaxCheck = '', valued = '' } = syntax;
  // Whatever follows `-m NAME` belongs to the module.
  const flag = valued.startsWith('-m') ? words.findIndex(({ value }) => value === '-m') : -1;
  const read = readLeadingOptions(words.slice(1, flag < 0 ? undefined : flag + 2), `${inline} ${valued}`);
  const args = read.operands;
  const text = findOption(read, inline)?.value?.resolved;
  if (text !== undefined) return { kind: 'inline', text, args };
  const name = findOption(read, '-m')?.value?.resolved;
  if (flag >= 0 && name !== undefined) return { kind: 'module', name, args: words.slice(flag + 2) };
  if (findOption(read, syntaxCheck)) return { kind: 'syntax-check', args };
  const [file, ...rest] = args;
  if (syntax.hasSubcommands && (file?.value === 'run' || file?.value === 'eval')) {
    const inner = invocationOf(args, input, { ...syntax, hasSubcommands: false });
    return file.value === 'eval' && inner?.kind === 'file'
      ? { kind: 'inline', text: inner.file.resolved, args: inner.args }
      : inner;
  }
  if (file && file.value !== '-')
    return { kind: 'file', file, args: flag < 0 ? rest : words.slice(words.indexOf(file) + 1) };
  return input === undefined ? undefined : { kind: 'inline', text: input, args: rest };
}

/** The options of a script's shell, or undefined if its `#!` line names another language. */
export function shellOptionsOf(script: string): string[] | undefined {
  if (!script.startsWith('#!')) return [];
  const [, options] = /^#!.*?\b(?:ba|da|a)?sh\b(.*)/.exec(script) ?? [];
  return options?.split(/\s+/).filter(Boolean);
}
