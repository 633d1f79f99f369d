import type { Word } from '../command.ts';
import { findOption, lists, readArguments } from '../options.ts';
import { ANY_STATUS, type Status } from './state.ts';
import { alwaysExists, statusesOfTest } from './test.ts';

/** Filters that accept any input, each with its options that take a value. Given a file, they fail without it. */
const FILTERS = new Map(
  Object.entries({
    cat: '',
    column: '-s -c',
    cut: '-b -c -d -f',
    fold: '-w',
    head: '-n -c',
    less: '',
    more: '',
    nl: '-b -w -s',
    rev: '',
    sort: '-k -t',
    tac: '',
    tail: '-n -c',
    uniq: '-f -s -w',
    wc: '',
  }),
);

/** Only well-known tools are listed: any other program may be the project's own, which `--version` does try out. */
const TOOLS =
  'node npm npx yarn pnpm bun deno tsc eslint jest python python3 pip pip3 pytest ruff mypy git make cmake gcc g++ cc ' +
  'clang cargo rustc go java javac mvn ruby perl php dotnet docker kubectl terraform curl jq grep';

/** The variables that are left out change which program runs, or how a shell does. */
const INERT_ASSIGNMENT = /^(?!PATH=|BASH_ENV=|SHELLOPTS=)\w+=[\w./:-]*$/;

/** The statuses that a standard utility can give, whatever the project holds. Any other program can give any. */
export function statusesOfProgram(words: readonly Word[]): readonly Status[] {
  const program = words[0]?.value.replace(/^(\/usr)?\/bin\//, '') ?? '';
  const args = words.slice(1);
  if (program === 'false') return [1];
  if (program === 'test') return statusesOfTest(args);
  if (program === '[') return args.at(-1)?.value === ']' ? statusesOfTest(args.slice(0, -1)) : ANY_STATUS;
  return alwaysSucceeds(program, args) ? [0] : ANY_STATUS;
}

/** The command whose status `env`, `nice` or `timeout` only passes on. */
export function withoutWrappers(words: readonly Word[]): readonly Word[] {
  const texts = words.map(({ text }) => text);
  const length = wrapperLength(texts);
  return length > 0 && /^[\w./][\w./-]*$/.test(texts[length] ?? '') ? withoutWrappers(words.slice(length)) : words;
}

function wrapperLength([wrapper, ...rest]: readonly string[]): number {
  if (wrapper === 'nice') return 1;
  if (wrapper === 'env') return 1 + rest.findIndex((text) => !INERT_ASSIGNMENT.test(text));
  // A timeout can fail any command that takes time.
  return wrapper === 'timeout' && /^[1-9]\d*[smh]? (true|echo)( |$)/.test(rest.join(' ')) ? 2 : 0;
}

/** A file in the working folder or the temporary one. Deeper down, the folder could be what the check is about. */
export function canAlwaysWrite({ value, literal, glob }: Word): boolean {
  return literal && !glob && /^((\.\/|\/tmp\/)?[^/]+|\/dev\/(null|stdout|stderr))$/.test(value);
}

function alwaysSucceeds(program: string, args: readonly Word[]): boolean {
  if (program === 'true' || program === 'echo') return true;
  // A number format fails on an argument that is no number.
  if (program === 'printf') return args[0]?.literal === true && !/^-|%(?![-.\d]*s)/.test(args[0].value);
  if (!args.every(({ literal, glob }) => literal && !glob)) return false;

  if (args.length === 1 && isAboutTheTool(program, args[0]?.value ?? '')) return true;

  const read = readArguments(args, FILTERS.get(program));
  const [first, ...others] = read.operands.map(({ value }) => value);
  switch (program) {
    case 'tr':
      return true;
    case 'tee':
      return read.operands.every(canAlwaysWrite);
    case 'sleep':
      return /^[\d.]+$/.test(first ?? '') && args.length === 1;
    case 'sed':
      return others.length === 0 && !findOption(read, '-e -f -i --file --expression') && !/[qQ]\s*\d/.test(first ?? '');
    case 'awk':
      return others.length === 0 && !findOption(read, '-f --file') && !/exit/.test(first ?? 'exit');
    case 'ls':
      return read.operands.every(({ value }) => alwaysExists(value));
    case 'sort':
      return first === undefined && !findOption(read, '-c -C --check');
    default:
      return first === undefined && (FILTERS.has(program) || lists('pwd date whoami uname', program));
  }
}

function isAboutTheTool(program: string, argument: string): boolean {
  if (!lists(TOOLS, program)) return false;
  return (
    lists('--version --help', argument) ||
    lists(
      'node:-v npm:-v python:-V python3:-V ruby:-v perl:-v php:-v go:version java:-version',
      `${program}:${argument}`,
    )
  );
}
