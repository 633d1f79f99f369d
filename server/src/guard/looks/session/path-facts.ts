// What a command did to files and folders, as far as it shows whose they are.
import {
  type Command,
  fileChanges,
  findOption,
  lists,
  readArguments,
  redirectedFiles,
  type Word,
} from '../../../shell/index.ts';
import { writesNothing } from '../../../tools/index.ts';
import { gitCallOf } from '../git/call.ts';
import { CommandPaths } from './command-paths.ts';
import { copyFactsOf } from './copy-facts.ts';
import { ANY, type Fact } from './fact.ts';
import type { Run } from './run.ts';

const CLONE_OPTIONS = '-b --branch --depth -o --origin -c --config --filter --reference -j --jobs --template -u';
const WRITE_IN_PLACE = 'touch tee cp sqlite3 duckdb';
const PRINTED_PATH = /(?<![^\s=:'"])\/[^\s'"]*\w{3}(?![^\s'"])/g;

export function pathFactsOf(command: Command, run: Run): Fact[] {
  const paths = new CommandPaths(command, run.start);
  const redirected = paths.known('written', redirectedFiles(command, 'written'));
  return [
    ...redirected,
    ...(writesNothing({ ...command, redirects: [] }) ? [] : byProgram(paths, run)),
    ...copyFactsOf(paths, run),
  ];
}

function byProgram(paths: CommandPaths, run: Run): Fact[] {
  const { command, args, operands } = paths;
  const { program } = command;
  const read = readArguments(args, '-m --mode');
  const takesAway = findOption(read, '--remove-source-files');
  if (lists('mv gmv move-item rename-item', program) || takesAway) return moved(paths, args);
  if (lists('ln mount mklink', program)) {
    const link = operands.length > 1 && !findOption(read, '-t --target-directory') ? operands.at(-1) : undefined;
    return [paths.fact(program === 'mount' ? 'foreign' : 'linked', link)];
  }
  if (program === 'rm' && read.options.every(({ name }) => /^-[rRfv]$/.test(name)) && run.succeeded(command)) {
    return operands.map((word) => paths.known('removed', [word])[0] ?? paths.fact('ended', word));
  }
  if (program === 'mkdir' && command.dialect === 'posix') {
    const what = !run.succeeded(command) ? 'named' : findOption(read, '-p --parents') ? 'ensured' : 'made';
    return read.operands.map((word) => paths.fact(word.glob ? 'named' : what, word)).filter(({ name }) => name !== ANY);
  }
  if (program === 'mktemp') {
    // Only its output has the name.
    const isAlone = run.line.commands.length === 1 && !findOption(read, '-u --dry-run') && run.succeeded(command);
    const printed = run.output.slice(0, 4000).match(PRINTED_PATH) ?? [];
    return printed
      .map((path): Fact => ({ ...paths.at(path), what: isAlone ? 'made' : 'named' }))
      .filter(({ name }) => name !== ANY);
  }
  if (lists('git gh', program)) return byGit(command, run);

  const changed = fileChanges({ ...command, redirects: [], folder: '.' }).map(({ path, kind }): Fact => {
    const thing = paths.at(path.replace(/\/?[^/]*\*.*/, '') || '.');
    return { ...thing, what: kind === 'remove' ? 'ended' : 'edited' };
  });
  const named = operands.filter(({ resolved }) => resolved.length < 300 && !resolved.includes('\n'));
  const written = lists(WRITE_IN_PLACE, program) ? named.slice(program === 'cp' ? -1 : 0) : [];
  return [...changed, ...paths.known('named', named), ...paths.known('written', written)];
}

function moved(paths: CommandPaths, args: readonly Word[]): Fact[] {
  const read = readArguments(args, '-t --target-directory');
  const folder = findOption(read, '-t --target-directory')?.value;
  const target = paths.command.dialect === 'posix' ? (folder ?? read.operands.at(-1)) : undefined;
  const sources = (folder ? read.operands : read.operands.slice(0, -1)).map((word) => paths.thing(word));
  return [
    ...(sources.length > 0 ? sources : [undefined]).map((from) => ({ ...paths.fact('foreign', target), from })),
    ...sources.map((source): Fact => ({ ...source, what: 'ended' })),
  ];
}

function byGit(command: Command, run: Run): Fact[] {
  const { subcommand, args, folder } = gitCallOf(command, run.start);
  // A folder that is not known must not fall back to the command's.
  const paths = new CommandPaths(command, run.start, folder ?? '$');
  const [action, ...rest] = args;
  const made = (path: string | undefined, confirmation: RegExp, isClone: boolean): Fact[] => {
    const thing = paths.at(args.every(({ certain }) => certain) ? path : undefined);
    return thing.name === ANY
      ? []
      : [{ ...thing, what: run.succeeded(command, confirmation) ? 'made' : 'named', isClone }];
  };
  const clone = (words: readonly Word[]) => {
    const [url, target] = readArguments(words, CLONE_OPTIONS).operands;
    return made(target?.resolved ?? /([^/:]+?)(?:\.git)?\/?$/.exec(url?.resolved ?? '')?.[1], /^Cloning into /m, true);
  };
  switch (lists('repo worktree stash', subcommand) ? `${subcommand} ${action?.value ?? ''}` : subcommand) {
    case 'clone':
      return clone(args);
    case 'repo clone':
      return clone(rest.filter((_, at) => !rest.slice(0, at + 1).some(({ value }) => value === '--')));
    case 'worktree add':
      return made(
        readArguments(rest, '-b -B --reason').operands[0]?.resolved,
        /^(Preparing worktree|HEAD is now at) /m,
        false,
      );
    case 'init':
      return paths.known('named', readArguments(args).operands);
    case 'mv':
      return moved(paths, args);
    case 'worktree move':
      return moved(paths, rest);
    case 'stash pop':
    case 'stash apply':
    case 'stash branch':
    case 'apply':
      return [{ ...paths.here, what: 'patched' }];
    case 'commit':
    case 'am':
    case 'merge':
    case 'cherry-pick':
      return [{ ...paths.here, what: 'edited' }];
    default:
      return [];
  }
}
