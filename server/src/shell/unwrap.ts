import { startedBy } from './cmdlets.ts';
import type { Command, Dialect, Word } from './command.ts';
import { readSearch } from './find.ts';
import { readGlobalOptions } from './global-options.ts';
import { isShell } from './interpreters.ts';
import { type Launcher, LAUNCHERS, SAME_AS } from './launchers.ts';
import { type Arguments, findOption, readArguments, readLeadingOptions } from './options.ts';
import { joinWords, plainWord } from './words.ts';

/** What a command starts: other words, a script that it is given, a script on its input, or a script file. */
export type Inner = (
  | { readonly kind: 'words'; readonly words: readonly Word[] }
  | { readonly kind: 'script'; readonly script: Word; readonly dialect: Dialect }
  | { readonly kind: 'input'; readonly dialect: Dialect }
  | { readonly kind: 'file'; readonly file: Word }
) &
  Pick<Launcher, 'remote' | 'readsInput' | 'alongside'> & { readonly folder?: Word };

/** What these words start, one level down. Empty for a command that starts no other. */
export function unwrap({ words, program }: Command): readonly Inner[] {
  const args = words.slice(1);
  if (isShell(program)) return unwrapShell(args);
  switch (program) {
    case 'source':
    case '.':
      return args[0] ? [{ kind: 'file', file: args[0] }] : [];
    case 'trap':
      return args[0] && args.length > 1 && !args[0].value.startsWith('-') ? scriptIn([args[0]], 'posix') : [];
    case 'env':
      return unwrapLauncher(program, args[0]?.value === '-' ? args.slice(1) : args);
    case 'find':
    case 'gfind':
    case 'fd':
    case 'fdfind':
      return readSearch(program, args).actions.map((words) => ({ kind: 'words', words, alongside: true }));
    case 'pwsh':
    case 'powershell':
      return unwrapPowerShell(args);
    case 'cmd':
      // PowerShell's syntax is near enough to that of cmd.exe: a backslash is no escape in either.
      return scriptIn(wordsAfter(args, /^\/+[ck]$/i), 'powershell');
    case 'invoke-expression':
      return args.length > 0
        ? scriptIn(readArguments(args).operands, 'powershell')
        : [{ kind: 'input', dialect: 'powershell' }];
    case 'start-process':
      return scriptIn(startedBy(args), 'powershell');
    default:
      return unwrapLauncher(program, args);
  }
}

function unwrapShell(args: readonly Word[]): Inner[] {
  // `+e` and `+o name` turn a setting off.
  const settings = args.map((word) =>
    /^\+[a-z]+$/i.test(word.value) ? plainWord(/o$/i.test(word.value) ? '-o' : '-e', word) : word,
  );
  const read = readLeadingOptions(settings, '-o -O --rcfile --init-file');
  const [operand] = read.operands;
  if (findOption(read, '-n --version --help')) return [];
  if (findOption(read, '-c')) return operand ? scriptIn([operand], 'posix') : [];
  const readsScript = !operand || operand.value === '-' || findOption(read, '-s');
  return [readsScript ? { kind: 'input', dialect: 'posix' } : { kind: 'file', file: operand }];
}

function unwrapPowerShell(args: readonly Word[]): Inner[] {
  const [encoded] = wordsAfter(args, /^-e(c|nc\w*)?$/i);
  if (encoded) {
    const script = plainWord(Buffer.from(encoded.value, 'base64').toString('utf16le'), encoded);
    return scriptIn([{ ...script, text: encoded.text }], 'powershell');
  }
  const command = wordsAfter(args, /^-c(om\w*)?$/i);
  const script = command.length > 0 ? command : args.filter(({ value }) => /\s/.test(value));
  return script.length > 0 && script[0]?.value !== '-'
    ? scriptIn(script, 'powershell')
    : [{ kind: 'input', dialect: 'powershell' }];
}

function unwrapLauncher(program: string, args: readonly Word[]): Inner[] {
  const operands = readGlobalOptions(program, args)?.operands ?? args;
  let name = Object.hasOwn(SAME_AS, program) ? (SAME_AS[program] ?? '') : program;
  for (let depth = 0; depth <= 2; depth++) {
    const launcher = Object.hasOwn(LAUNCHERS, name) ? LAUNCHERS[name] : undefined;
    if (launcher) return launchedBy(launcher, operands.slice(depth));
    name += ` ${operands[depth]?.value ?? ''}`;
  }
  return [];
}

function launchedBy(launcher: Launcher, args: readonly Word[]): Inner[] {
  const { script = '', folder = '', idle = '', operands = 0, rest, remote, readsInput, alongside } = launcher;
  const valued = `${launcher.valued ?? ''} ${script} ${folder}`;
  const read = readLeadingOptions(args, valued, rest === 'none' || rest === 'dashes' ? Infinity : operands);
  if (findOption(read, `--help --version ${idle}`)) return [];

  const place = { remote, readsInput, alongside, folder: findOption(read, folder)?.value };
  const given = findOption(read, script)?.value;
  if (given) return [{ ...place, kind: 'script', script: given, dialect: 'posix' }];

  const words = wordsLaunched(launcher, args, read);
  if (words.length === 0) return launcher.shell ? [{ ...place, kind: 'input', dialect: 'posix' }] : [];
  if (rest !== 'script') return [{ ...place, kind: 'words', words }];
  return scriptIn(words, 'posix').map((inner) => ({ ...place, ...inner }));
}

function wordsLaunched(launcher: Launcher, args: readonly Word[], read: Arguments): readonly Word[] {
  const { rest, marker = /^--$/, operands = 0 } = launcher;
  if (rest === 'none') return [];
  if (rest === 'dashes') return wordsAfter(args, marker);
  const program = findOption(read, launcher.program ?? '')?.value;
  const lastOwn = read.operands[operands - 1];
  return program?.value && lastOwn
    ? [program, ...args.slice(args.indexOf(lastOwn) + 1)]
    : read.operands.slice(operands);
}

function scriptIn(words: readonly Word[], dialect: Dialect): Inner[] {
  const script = joinWords(words);
  return script ? [{ kind: 'script', script, dialect }] : [];
}

function wordsAfter(args: readonly Word[], marker: RegExp): readonly Word[] {
  const index = args.findIndex(({ value }) => marker.test(value));
  return index < 0 ? [] : args.slice(index + 1);
}
