// What a command copied. A copy is the session's own only while its source is there, and a dump never is.
import { type Command, findOption, lists, readArguments, redirectedFiles, type Word } from '../../../shell/index.ts';
import { CommandPaths } from './command-paths.ts';
import { ANY, type Fact } from './fact.ts';
import type { Run } from './run.ts';

const DUMPERS = 'pg_dump pg_dumpall mysqldump mariadb-dump mongodump mongoexport';
/** Whose sources and targets we do not tell apart. */
const OTHER_COPIERS = '7z 7za ditto dd robocopy xcopy rclone compress-archive expand-archive';
const REMOTE_PATH = /^([\w.@-]{2,}):(.*)$/s;

export function isDump({ program, words, input = '' }: Command): boolean {
  const script = () => [input, ...words.map(({ resolved }) => resolved)].join(' ');
  return (
    lists(DUMPERS, program) ||
    (lists('sqlite3 psql', program) && /\.(dump|backup)\b|vacuum into|copy .* to /i.test(script()))
  );
}

export function copyFactsOf(paths: CommandPaths, run: Run): Fact[] {
  const { command, args, operands } = paths;
  const { program } = command;
  const copies = (into: Fact, sources: readonly Word[]) =>
    sources.map((word): Fact => ({ ...into, from: paths.thing(word) }));
  const outputs = (what: 'copied' | 'foreign') =>
    outputsOf(command, run).flatMap(([one, word]) => one.known(what, [word]));

  const isEngineCopy =
    lists('docker podman kubectl', program) && operands.slice(0, 2).some(({ value }) => value === 'cp');
  if (isDump(command) || isEngineCopy || lists(OTHER_COPIERS, program))
    return [...outputs('foreign'), ...paths.known('foreign', args.map(pathIn))];
  if (program === 'git')
    return operands.some(({ value }) => lists('diff show stash format-patch archive bundle', value))
      ? outputs('foreign')
      : [];
  if (lists('cat gzip xz zstd', program)) return outputs('copied').flatMap((into) => copies(into, operands));

  if (lists('cp rsync scp install copy-item', program)) {
    const read = readArguments(args, program === 'rsync' ? '-e --exclude --include' : '-t --target-directory -m -i -P');
    const folder = program === 'rsync' ? undefined : findOption(read, '-t --target-directory')?.value;
    const [target, sources] = folder ? [folder, read.operands] : [read.operands.at(-1), read.operands.slice(0, -1)];
    const [, host, path = ''] = REMOTE_PATH.exec(target?.resolved ?? '') ?? [];
    if (host) return [{ kind: 'path', scope: `ssh ${host}`, name: /^[/~]./.test(path) ? path : ANY, what: 'foreign' }];
    return copies(paths.fact('copied', target), sources);
  }
  if (program === 'zip') return copies(paths.fact('copied', operands[0]), operands.slice(1));
  if (program === 'unzip') {
    const read = readArguments(args, '-d');
    const folder = findOption(read, '-d')?.value;
    return copies(folder ? paths.fact('copied', folder) : { ...paths.here, what: 'copied' }, read.operands.slice(0, 1));
  }
  if (program !== 'tar' || !args[0]) return [];
  const mode = /^[a-zA-Z]+$/.test(args[0].value) ? `-${args[0].value}` : args[0].value;
  const read = readArguments(
    [{ ...args[0], value: mode, resolved: mode }, ...args.slice(1)],
    '-f --file -C --directory --exclude',
  );
  const [archive, folder] = ['-f --file', '-C --directory'].map((names) => findOption(read, names)?.value);
  if (findOption(read, '-c --create -r -u')) {
    const targets = archive && archive.value !== '-' ? [paths.fact('copied', archive)] : outputs('copied');
    return targets.flatMap((into) => copies(into, folder ? [folder] : read.operands));
  }
  const into: Fact = folder ? paths.fact('copied', folder) : { ...paths.here, what: 'copied' };
  return findOption(read, '-x --extract') ? [{ ...into, from: archive ? paths.thing(archive) : into }] : [];
}

/** The files that a command's output ends up in, also through a wrapper or a pipe. */
function outputsOf(command: Command, { line, start }: Run): [CommandPaths, Word][] {
  const stages = line.pipelines.find((pipeline) => pipeline.flat().includes(command))?.flat() ?? [command];
  const writers = stages.slice(stages.indexOf(command)).flatMap((one) => [...one.wrappers, one]);
  return writers.flatMap((one) => {
    const paths = new CommandPaths(one, start);
    const files = [...redirectedFiles(one, 'written'), ...(one.program === 'tee' ? paths.operands : [])];
    return files.map((word): [CommandPaths, Word] => [paths, word]);
  });
}

/** The path in `of=PATH`, `--file=PATH` or `.backup PATH`. */
function pathIn(word: Word): Word {
  return { ...word, resolved: word.resolved.replace(/^.*[= ]['"]?|['";]+$/gs, '') };
}
