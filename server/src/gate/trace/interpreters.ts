import { findOption, programName, readLeadingOptions, type Word } from '../../shell/index.ts';

/** What an interpreter is asked to do. `args` are the words that are left for that. */
export type Invocation = { readonly args: readonly Word[] } & (
  | { readonly kind: 'inline'; readonly text: string }
  | { readonly kind: 'file'; readonly file: Word; readonly isShell: boolean }
  | { readonly kind: 'module'; readonly name: string }
  | { readonly kind: 'syntax-check' | 'tests' }
);

/** Lists of options, separated by spaces. */
interface Interpreter {
  readonly names: RegExp;
  readonly inline?: string;
  readonly syntaxCheck?: string;
  readonly valued?: string;
}

const SHELL = /^(ba|da|z|k|a)?sh$/;

const INTERPRETERS: readonly Interpreter[] = [
  { names: SHELL, syntaxCheck: '-n', valued: '-o -O' },
  {
    names: /^(node(js)?|tsx|ts-node)$/,
    inline: '-e --eval -p --print -pe',
    syntaxCheck: '-c --check',
    valued: '-r --require --import --loader --input-type -C --conditions --test-reporter --test-name-pattern',
  },
  { names: /^(python[\d.]*|pypy3?|py)$/, inline: '-c', valued: '-m -W -X' },
  { names: /^ruby$/, inline: '-e', syntaxCheck: '-c', valued: '-I -r' },
  { names: /^perl$/, inline: '-e -E', syntaxCheck: '-c', valued: '-I -M' },
  { names: /^php$/, inline: '-r', syntaxCheck: '-l', valued: '-d' },
  { names: /^(lua|luajit|Rscript|julia|elixir)$/, inline: '-e' },
];

/** Undefined for a program that is no interpreter, or one that is given nothing to run. */
export function invocationOf(words: readonly Word[], input?: string): Invocation | undefined {
  const program = programName(words[0]);
  const interpreter = INTERPRETERS.find(({ names }) => names.test(program));
  if (!interpreter) return undefined;
  const { inline = '', syntaxCheck = '', valued = '' } = interpreter;

  // Whatever follows `-m NAME` belongs to the module.
  const flag = valued.startsWith('-m') ? words.findIndex(({ value }) => value === '-m') : -1;
  const read = readLeadingOptions(words.slice(1, flag < 0 ? undefined : flag + 2), `${inline} ${valued}`);
  const name = flag < 0 ? undefined : findOption(read, '-m')?.value?.resolved;
  if (name !== undefined) return { kind: 'module', name, args: words.slice(flag + 2) };

  const args = read.operands;
  if (findOption(read, syntaxCheck)) return { kind: 'syntax-check', args };
  if (findOption(read, '--test')) return { kind: 'tests', args };
  const text = findOption(read, inline)?.value?.resolved;
  if (text !== undefined) return { kind: 'inline', text, args };

  const [file, ...rest] = args;
  if (file && file.value !== '-') return { kind: 'file', file, isShell: SHELL.test(program), args: rest };
  return input === undefined ? undefined : { kind: 'inline', text: input, args: rest };
}

/** The options of a script's shell, or undefined if its `#!` line names another language. */
export function shellOptionsOf(script: string): string[] | undefined {
  if (!script.startsWith('#!')) return [];
  const [, options] = /^#!.*?\b(?:ba|da|a)?sh\b(.*)/.exec(script) ?? [];
  return options?.split(/\s+/).filter(Boolean);
}
