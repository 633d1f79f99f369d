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
import { folderOf, machineOf, pathAt, pathOf } from '../site.ts';
import { ANY, type Fact, type Thing, withoutWildcards } from './fact.ts';
import type { Run } from './run.ts';

const MOVERS = 'mv gmv move-item rename-item';
const COPIERS = 'cp rsync scp install ditto tar zip 7z gzip cat dd sqlite3 copy-item compress-archive';
const DUMPERS = 'pg_dump pg_dumpall mysqldump mariadb-dump mongodump';
const CLONE_OPTIONS = '-b --branch --depth -o --origin -c --config --filter --reference -j --jobs --template -u';

export function pathFactsOf(command: Command, run: Run): Fact[] {
  return new PathFacts(command, run).all();
}

class PathFacts {
  private readonly machine: string | undefined;
  private readonly args: readonly Word[];

  constructor(
    private readonly command: Command,
    private readonly run: Run,
  ) {
    this.machine = machineOf(command);
    this.args = command.words.slice(1);
  }

  all(): Fact[] {
    const { command } = this;
    const { program } = command;
    if (writesNothing(command)) return [];
    if (lists(MOVERS, program) || (program === 'rsync' && this.has('--remove-source-files'))) return this.moved();
    if (lists('ln mount mklink', program)) return [this.fact(program === 'mount' ? 'foreign' : 'linked', this.link())];
    if (lists('rm rmdir unlink rimraf remove-item', program)) return this.removed();
    if (program === 'mkdir' && command.dialect === 'posix') return this.madeFolders();
    if (program === 'mktemp') return this.madeTemporary();
    if (lists('git gh', program)) return this.byGit();
    return [...this.named([...this.args, ...redirectedFiles(command, 'written')]), ...this.copied()];
  }

  private moved(): Fact[] {
    const read = readArguments(this.args, '-t --target-directory');
    const folder = findOption(read, '-t --target-directory')?.value;
    const isPlain = this.command.dialect === 'posix' && this.machine !== undefined;
    const target = isPlain ? (folder ?? read.operands.at(-1)) : undefined;
    const sources = (folder ? read.operands : read.operands.slice(0, -1)).map((word) => this.thing(word));
    const arrivals = sources.length > 0 ? sources : [undefined];
    return [
      ...arrivals.map((from) => ({ ...this.fact('foreign', target), from })),
      ...sources.map((source): Fact => ({ ...source, what: 'ended' })),
    ];
  }

  private link(): Word | undefined {
    const { operands, options } = readArguments(this.args);
    return operands.length > 1 && !options.some(({ name }) => /^-(t|-target)/.test(name)) ? operands.at(-1) : undefined;
  }

  private removed(): Fact[] {
    const { command, run } = this;
    const isPlain =
      command.program === 'rm' && readArguments(this.args).options.every(({ name }) => /^-[rRfv]$/.test(name));
    const isDone = isPlain && run.succeeded(command);
    return readArguments(this.args).operands.map((word) => {
      const thing = this.thing(word);
      return { ...thing, what: isDone && !word.glob && thing.name !== ANY ? 'removed' : 'ended' };
    });
  }

  private madeFolders(): Fact[] {
    const read = readArguments(this.args, '-m --mode');
    const what = findOption(read, '-p --parents') ? 'ensured' : 'made';
    return this.known(this.run.succeeded(this.command) ? what : 'named', read.operands);
  }

  /** Only its output has the name. */
  private madeTemporary(): Fact[] {
    const { command, run, machine: scope } = this;
    if (scope === undefined || this.has('-u --dry-run')) return [];
    const what = run.line.commands.length === 1 && run.succeeded(command) ? 'made' : 'named';
    const printed = run.output.slice(0, 4000).match(/(?<![^\s=:'"])\/[^\s'"]*\w{6}(?![^\s'"])/g) ?? [];
    return printed.map((name) => ({ kind: 'path', scope, name, what }));
  }

  private byGit(): Fact[] {
    const { command, run } = this;
    const call = gitCallOf(command, run.start);
    const folder: Thing = { kind: 'path', scope: this.machine ?? '', name: call.folder ?? ANY };
    const [action, ...rest] = call.args;
    const made = (path: string | undefined, confirmation: RegExp, isClone: boolean): Fact[] => {
      const name = path === undefined ? undefined : pathAt(call.folder, path, command, run.start);
      if (name === undefined || this.machine === undefined || !call.args.every(({ certain }) => certain)) return [];
      return [{ ...folder, name, what: run.succeeded(command, confirmation) ? 'made' : 'named', isClone }];
    };
    if (call.subcommand === 'clone' || (call.subcommand === 'repo' && action?.value === 'clone')) {
      const given = call.subcommand === 'clone' ? call.args : rest;
      const dashes = call.subcommand === 'clone' ? -1 : given.findIndex(({ value }) => value === '--');
      const [url, target] = readArguments(given.slice(0, dashes < 0 ? undefined : dashes), CLONE_OPTIONS).operands;
      return made(
        target?.resolved ?? /([^/:]+?)(?:\.git)?\/?$/.exec(url?.resolved ?? '')?.[1],
        /^Cloning into /m,
        true,
      );
    }
    if (call.subcommand === 'worktree' && action?.value === 'add') {
      const [target] = readArguments(rest, '-b -B --reason').operands;
      return made(target?.resolved, /^(Preparing worktree|HEAD is now at) /m, false);
    }
    if (call.subcommand === 'init') return this.named(call.args);
    if (call.subcommand === 'mv' || (call.subcommand === 'worktree' && action?.value === 'move'))
      return [{ ...folder, name: ANY, what: 'foreign' }];
    if (call.subcommand === 'stash' && lists('pop apply branch', action?.value ?? ''))
      return [{ ...folder, what: 'foreign' }];
    const written = redirectedFiles(command, 'written');
    const copies = this.known('copied', written).map((copy) => ({ ...copy, from: folder }));
    return [...this.named(written), ...copies];
  }

  /** Whatever such a program writes may be a copy of whatever else it is given. */
  private copied(): Fact[] {
    const { command, run } = this;
    const written = redirectedFiles(command, 'written');
    if (lists(DUMPERS, command.program)) {
      const from: Thing = { kind: 'database', scope: '', name: ANY };
      return this.known('copied', [...written, ...this.args]).map((copy) => ({ ...copy, from }));
    }
    if (!lists(COPIERS, command.program)) return [];
    const { operands } = readArguments(this.args);
    const targets = fileChanges(command).length > written.length ? operands.slice(-1) : written;
    const [into, sources] = targets.length > 0 ? [targets, operands] : [operands, operands];
    const here: Thing = { kind: 'path', scope: this.machine ?? '', name: folderOf(command, run.start) ?? ANY };
    return into.flatMap((target) => {
      const others = sources.filter((word) => word !== target).map((word) => this.thing(word));
      const froms = command.joinedBy === '|' ? [here] : others;
      return froms.map((from) => ({ ...this.fact('copied', target), from }));
    });
  }

  private named(words: readonly Word[]): Fact[] {
    const paths = readArguments(words).operands.filter(
      ({ resolved }) => resolved.length < 300 && !resolved.includes('\n'),
    );
    return this.known('named', paths);
  }

  private known(what: Fact['what'], words: readonly Word[]): Fact[] {
    return words.flatMap((word) => (word.glob ? [] : this.fact(what, word))).filter(({ name }) => name !== ANY);
  }

  private fact(what: Fact['what'], word: Word | undefined): Fact {
    return { ...this.thing(word), what };
  }

  private thing(word: Word | undefined): Thing {
    const path = this.machine === undefined ? undefined : pathOf(word, this.command, this.run.start);
    const name = path !== undefined && word?.glob ? withoutWildcards(path) : path;
    return { kind: 'path', scope: this.machine ?? '', name: name ?? ANY };
  }

  private has(options: string): boolean {
    return findOption(readArguments(this.args), options) !== undefined;
  }
}
