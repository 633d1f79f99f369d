import { readParameters } from './cmdlets.ts';
import type { Command, Word } from './command.ts';
import { readSearch } from './find.ts';
import { pathFrom } from './folder.ts';
import { readGlobalOptions } from './global-options.ts';
import { filesWrittenBy, inlineCode } from './inline-code.ts';
import { findOption, lists, readArguments } from './options.ts';

export interface FileChange {
  /** In the terms of `Command.folder`, or as written where that is unknown. It may hold wildcards. */
  readonly path: string;
  readonly kind: ChangeKind;
}

/** `replace` puts another file in its place, `move` takes it elsewhere, and `touch` leaves its contents alone. */
export type ChangeKind = 'overwrite' | 'append' | 'replace' | 'remove' | 'move' | 'touch';

/** The files that a command changes by its redirects, or by being one of the usual tools for changing files. */
export function fileChanges(command: Command): FileChange[] {
  const redirected = command.redirects.flatMap(({ access, target }) =>
    access === 'overwrite' || access === 'append' ? changes(access, [target]) : [],
  );
  return [...redirected, ...changesByProgram(command)]
    .map(({ path, kind }) => ({ path, kind: kind === 'replace' && path === command.absentFile ? 'touch' : kind }))
    .filter(({ path }) => path !== '' && !/^\/dev\/(null|std(out|err)|tty|fd\/\d+)$/.test(path))
    .map(({ path, kind }) => ({ path: pathFrom(command.folder, path) ?? path.replaceAll('\\', '/'), kind }));
}

function changesByProgram(command: Command): FileChange[] {
  const { program } = command;
  const args = command.words.slice(1);
  switch (program) {
    case 'rm':
    case 'rmdir':
    case 'unlink':
    case 'shred':
    case 'trash':
    case 'rimraf':
      return changes('remove', readArguments(args).operands);
    case 'tee':
    case 'sponge': {
      const read = readArguments(args);
      return changes(findOption(read, '-a --append') ? 'append' : 'overwrite', read.operands);
    }
    case 'cp':
    case 'mv':
    case 'ln':
    case 'install':
    case 'rsync':
    case 'scp':
      return copies(program, args);
    case 'sed':
    case 'gsed':
    case 'yq':
      return editsInPlace(args, '-e --expression -f --file');
    case 'awk':
    case 'gawk': {
      const read = readArguments(args, '-i -f -v -F');
      const isInPlace = findOption(read, '-i')?.value?.value === 'inplace';
      return isInPlace ? changes('overwrite', read.operands.slice(findOption(read, '-f') ? 0 : 1)) : [];
    }
    case 'truncate':
      return changes('overwrite', readArguments(args, '-s --size -r --reference').operands);
    case 'ddrescue':
      return changes('overwrite', readArguments(args).operands.slice(1, 2));
    case 'dd':
    case 'gdd':
    case 'dcfldd':
      return args.flatMap(({ resolved }) =>
        resolved.startsWith('of=') ? { path: resolved.slice(3), kind: 'overwrite' } : [],
      );
    case 'curl':
    case 'wget': {
      const output = program === 'curl' ? '-o --output' : '-O --output-document';
      return changes('overwrite', [findOption(readArguments(args, `${output} -X -H -d -u`), output)?.value]);
    }
    case 'sort':
      return changes('overwrite', [findOption(readArguments(args, '-o --output -k -t'), '-o --output')?.value]);
    case 'openssl':
      return changes(
        'overwrite',
        args.filter((_, at) => lists('-out -keyout', args[at - 1]?.value ?? '')),
      );
    case 'touch':
      return changes('touch', readArguments(args, '-r -d -t').operands);
    case 'chmod':
    case 'chown':
    case 'chattr':
      return changes('touch', readArguments(args).operands);
    case 'find':
    case 'gfind':
      return changes('remove', readSearch(program, args).deleted);
    case 'git':
      return changesByGit(args);
  }
  if (program.includes('-')) return changesByCmdlet(program.toLowerCase(), args);
  const code = inlineCode(command);
  const written = code ? filesWrittenBy(code).map((path): FileChange => ({ path, kind: 'overwrite' })) : [];
  return program === 'perl' || program === 'ruby' ? [...written, ...editsInPlace(args, '-e -E -M -I')] : written;
}

function copies(program: string, args: readonly Word[]): FileChange[] {
  const folderOptions = program === 'rsync' ? '' : '-t --target-directory';
  const read = readArguments(args, `${folderOptions} ${program === 'install' ? '-m -o -g' : '--exclude --include -e'}`);
  const folder = findOption(read, folderOptions)?.value;
  const sources = folder ? read.operands : read.operands.slice(0, -1);
  const target = (folder ?? read.operands.at(-1))?.resolved;
  if (target === undefined || sources.length === 0 || (program === 'rsync' && findOption(read, '-n --dry-run')))
    return [];

  const keepsExisting =
    findOption(read, '-n --no-clobber --ignore-existing') !== undefined ||
    findOption(read, '--update')?.value?.value === 'none' ||
    (program === 'ln' && !findOption(read, '-f --force'));
  const kind = keepsExisting ? 'touch' : 'replace';
  const intoFolder = folder !== undefined || sources.length > 1 || /(^|[/\\])(\.{0,2}|~)$/.test(target);
  return [...changes('move', program === 'mv' ? sources : []), ...arrivals(kind, sources, target, intoFolder)];
}

/** Only the disk knows whether a target without a final slash is a folder, so then either path may be meant. */
function arrivals(kind: ChangeKind, sources: readonly Word[], target: string, intoFolder: boolean): FileChange[] {
  const inside = sources.map(({ resolved }) => `${target}/${resolved.split(/[/\\]/).findLast(Boolean) ?? ''}`);
  if (intoFolder) return inside.map((path) => ({ path, kind }));
  return [{ path: target, kind }, ...inside.map((path): FileChange => ({ path, kind: 'touch' }))];
}

function editsInPlace(args: readonly Word[], scriptOptions: string): FileChange[] {
  // BSD sed takes the backup suffix as a word of its own, usually an empty one.
  const read = readArguments(
    args.filter(({ value }) => value !== ''),
    scriptOptions,
  );
  if (!findOption(read, '-i --in-place --inplace')) return [];
  return changes('overwrite', read.operands.slice(findOption(read, scriptOptions) ? 0 : 1));
}

function changesByGit(args: readonly Word[]): FileChange[] {
  const [subcommand, ...rest] = readGlobalOptions('git', args)?.operands ?? [];
  if (!lists('rm mv checkout restore', subcommand?.value ?? '')) return [];
  const read = readArguments(rest, '-s --source -b -B');
  if (findOption(read, '--cached --staged -S -n --dry-run') && !findOption(read, '--worktree -W')) return [];
  // Git keeps what it has committed, so none of this counts as a removal or an overwrite.
  return changes(subcommand?.value === 'rm' || subcommand?.value === 'mv' ? 'move' : 'touch', read.operands);
}

function changesByCmdlet(cmdlet: string, args: readonly Word[]): FileChange[] {
  const { named, positional } = readParameters(args);
  if (named.has('-whatif')) return [];
  const given = named.get('-path') ?? named.get('-literalpath') ?? named.get('-filepath');
  const [path, second] = given ? [given, ...positional] : positional;
  switch (cmdlet) {
    case 'remove-item':
      return changes('remove', [given, ...positional]);
    case 'add-content':
      return changes('append', [path]);
    case 'set-content':
    case 'clear-content':
    case 'out-file':
    case 'tee-object':
      return changes(named.has('-append') ? 'append' : 'overwrite', [path]);
    case 'new-item':
      return changes(named.has('-value') ? 'overwrite' : 'touch', [path]);
    case 'invoke-webrequest':
      return changes('overwrite', [named.get('-outfile')]);
    case 'copy-item':
    case 'move-item':
    case 'rename-item': {
      const target = (named.get('-destination') ?? named.get('-newname') ?? second)?.resolved;
      if (!path || target === undefined) return [];
      const moved = changes('move', cmdlet === 'copy-item' ? [] : [path]);
      return [...moved, ...arrivals('replace', [path], target, /(^\.|[/\\])$/.test(target))];
    }
    default:
      return [];
  }
}

function changes(kind: ChangeKind, words: readonly (Word | undefined)[]): FileChange[] {
  return words.flatMap((word) => (word ? { path: word.resolved, kind } : []));
}
