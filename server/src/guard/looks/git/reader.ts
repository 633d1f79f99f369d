// Asks git about a repository. Nothing is written, and none of its hooks, filters or helpers runs.
import { devNull } from 'node:os';
import { posix } from 'node:path';
import { kindOfPath, lazy, quote } from '../../../system/index.ts';
import { ask, NotInstalled } from '../ask.ts';
import { Doubt } from '../finding.ts';
import type { Scene } from '../scene.ts';

// A partial clone would fetch what it lacks, through a helper that its settings name.
const ENV = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', LC_ALL: 'C' };
const SETTINGS = ['core.fsmonitor=', `core.hooksPath=${devNull}`, 'core.quotePath=false', 'core.untrackedCache=false'];

export interface Change {
  /** From the top of the working tree. */
  readonly path: string;
  /** Whether the file differs from what is staged. */
  readonly isUnstaged: boolean;
}

export class GitReader {
  /** Its filters and whether it recurses into submodules, each as a name, a line break and a value. */
  readonly settings = lazy(
    () => this.try(['config', '-z', '--get-regexp', '^filter\\.|^submodule\\.recurse$'])?.split('\0') ?? [],
  );
  readonly top = lazy(() => {
    const top = this.try(['rev-parse', '--show-toplevel'])?.replace(/\n$/, '');
    if (!top) throw new Doubt(`${quote(this.folder)} is not in a git repository`);
    return top;
  });
  private readonly commits = new Map<string, string | undefined>();

  constructor(
    readonly folder: string,
    private readonly scene: Scene,
  ) {}

  try(args: readonly string[], input?: string, settings: readonly string[] = []): string | undefined {
    const options = [...SETTINGS, ...settings].flatMap((setting) => ['-c', setting]);
    return ask('git', ['-C', this.folder, ...options, ...args], this.scene, ENV, input);
  }

  /** The lines or, with `-z`, the fields that a command prints. */
  list(args: readonly string[], input?: string, settings?: readonly string[]): string[] {
    const output = this.try(args, input, settings);
    if (output === undefined)
      throw new Doubt(`"git ${args.find((word) => !word.startsWith('-')) ?? ''}" failed in ${quote(this.folder)}`);
    return output.split(args.includes('-z') ? '\0' : '\n').filter(Boolean);
  }

  commitOf(name: string): string | undefined {
    if (!this.commits.has(name) && !name.startsWith('-'))
      this.commits.set(name, this.try(['rev-parse', '--verify', '--quiet', `${name}^{commit}`])?.trim());
    return this.commits.get(name);
  }

  /** Submodules are left out, since git would ask each with its own settings. */
  changes(paths: readonly string[], options: readonly string[] = ['--untracked-files=no']): Change[] {
    const filters = this.settings().flatMap((setting) => /^filter\..*/.exec(setting)?.[0] ?? []);
    if (filters.some((key) => key.includes('='))) throw new Doubt('a filter of this repository cannot be turned off');
    const off = filters.map((key) => `${key}=`);
    const status = ['status', '--porcelain', '-z', '--no-renames', '--ignore-submodules=all', ...options];
    return this.list([...status, '--', ...paths], '', off).map((row) => ({
      path: row.slice(3),
      isUnstaged: row[1] !== ' ',
    }));
  }

  /** With its filter off, a file may only seem changed. If all of them have one, it throws. */
  withoutFiltered(changed: readonly string[], top: string): readonly string[] {
    if (changed.length === 0 || !this.settings().some((setting) => setting.startsWith('filter.'))) return changed;
    const rows = new GitReader(top, this.scene).list(['check-attr', '-z', '--stdin', 'filter'], changed.join('\0'));
    const plain = changed.filter((_, at) => rows[at * 3 + 2] === 'unspecified');
    if (plain.length === 0)
      throw new Doubt(`${quote(changed[0] ?? '')} may have changed, which only its filter can tell`);
    return plain;
  }

  /** The commits that `tips` reach and that no branch, remote branch or tag does, but for the refs in `without`. */
  commitsOnlyOn(tips: readonly string[], without: readonly string[], alsoHeldBy: readonly string[] = []): string[] {
    const refs = this.list([
      'for-each-ref',
      '--format=%(refname) %(symref)',
      'refs/heads',
      'refs/remotes',
      'refs/tags',
    ]);
    const holders = refs.flatMap((row) => (row.endsWith(' ') && !without.includes(row.trim()) ? row.trim() : []));
    const lines = [...tips, ...[...holders, ...alsoHeldBy].map((name) => `^${name}`)];
    return this.list(['rev-list', '--stdin'], `${lines.join('\n')}\n`);
  }
}

/** The files at or under a path that the repository around it tracks. A repository inside it goes with it. */
export function trackedUnder(path: string, scene: Scene): Set<string> {
  const folder = posix.dirname(path);
  const args = ['--literal-pathspecs', 'ls-files', '-z', '--', posix.basename(path) || '.'];
  try {
    const names = kindOfPath(folder) === 'folder' ? new GitReader(folder, scene).try(args) : undefined;
    return new Set(
      names
        ?.split('\0')
        .map((name) => name && posix.join(folder, name))
        .filter(Boolean),
    );
  } catch (error) {
    if (error instanceof NotInstalled) return new Set();
    throw error;
  }
}

/** The tracked files at or under a path that have uncommitted changes. */
export function changedUnder(path: string, scene: Scene): string[] {
  const git = new GitReader(posix.dirname(path), scene);
  const prefix = git.try(['rev-parse', '--show-prefix'])?.replace(/\n$/, '');
  if (prefix === undefined) return [];
  const changes = git.changes([`:(literal)${posix.basename(path)}`]);
  return changes.map((change) => posix.join(git.folder, change.path.slice(prefix.length)));
}
