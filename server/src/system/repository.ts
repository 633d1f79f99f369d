import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, realpathSync, statSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { errorCode, UserError } from './errors.ts';
import type { Environment } from './folders.ts';
import { ScratchFolder } from './scratch-folder.ts';

export class GitError extends UserError {}

interface GitOptions {
  readonly env?: Environment;
  readonly input?: string;
}

/** A git repository that is only read: nothing here writes to its index, its objects or its files. */
export class Repository {
  private constructor(
    /** The top of the working tree. Every path that goes to git or comes from it starts here. */
    readonly top: string,
    private readonly env: Environment,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** The repository that holds a folder. A GitError says why there is none. */
  static async at(folder: string, env: Environment, signal?: AbortSignal): Promise<Repository> {
    if (!existsSync(folder)) throw new GitError(`${folder} does not exist`);
    const top = await new Repository(folder, env, signal).ask(['rev-parse', '--show-toplevel']);
    return new Repository(realpathSync.native(top), env, signal);
  }

  /** What a command prints, without its last line break. */
  async ask(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.read(args, options)).toString().replace(/\n$/, '');
  }

  /** Undefined when git answers with a failure, as for a name that it does not know. */
  async tryAsk(args: readonly string[]): Promise<string | undefined> {
    return this.ask(args).catch((error: unknown) => {
      if (error instanceof GitError) return undefined;
      throw error;
    });
  }

  /** The full name of a commit. Undefined for an unknown one, and for `HEAD` before the first commit. */
  commitOf(name: string): Promise<string | undefined> {
    return this.tryAsk(['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);
  }

  read(args: readonly string[], { env, input }: GitOptions = {}): Promise<Buffer> {
    const { top: cwd, signal } = this;
    const options = { cwd, signal, env: { ...this.env, GIT_OPTIONAL_LOCKS: '0', ...env }, maxBuffer: Infinity };
    const settings = ['-c', 'core.fsmonitor=false', '-c', 'core.splitIndex=false', '-c', 'core.safecrlf=false'];
    return new Promise((done, fail) => {
      const git = execFile('git', [...settings, ...args], { ...options, encoding: 'buffer' }, (error, out, err) => {
        const said = err
          .toString()
          .trim()
          .split('\n')[0]
          ?.replace(/^(fatal|error): /, '');
        if (!error) done(out);
        else if (signal?.aborted) fail(signal.reason as Error);
        else fail(new GitError(errorCode(error) === 'ENOENT' ? 'git is not installed' : said || error.message));
      });
      git.stdin?.on('error', () => undefined).end(input);
    });
  }

  /**
   * Lends `use` the name of the tree that committing everything would make, untracked files included and the paths of
   * `without` left as git has them. The tree's objects are in a scratch folder, which git finds through `env`.
   */
  async withWorkingTree<Result>(
    use: (tree: string, env: Environment) => Result | Promise<Result>,
    without: readonly string[] = [],
  ): Promise<Result> {
    const places = await this.ask(['rev-parse', '--git-path', 'index', '--git-path', 'objects']);
    const [index = '', objects = ''] = places.split('\n').map((place) => resolve(this.top, place));
    const scratch = new ScratchFolder();
    try {
      const env = {
        GIT_INDEX_FILE: join(scratch.path, 'index'),
        GIT_OBJECT_DIRECTORY: join(scratch.path, 'objects'),
        GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
      };
      mkdirSync(env.GIT_OBJECT_DIRECTORY);
      if (existsSync(index)) {
        // Git reads again each file that is not older than the index, so the copy must not seem newer.
        const { atime, mtimeMs } = statSync(index);
        copyFileSync(index, env.GIT_INDEX_FILE);
        utimesSync(env.GIT_INDEX_FILE, atime, Math.floor(mtimeMs / 1000));
      }
      await this.ask(['-c', 'core.looseCompression=0', 'add', '--all'], { env });
      // `add` refuses to exclude a path that is ignored or lies in a submodule, so these are put back instead.
      if (without.length > 0) {
        const input = await this.ask(['--literal-pathspecs', 'ls-files', '--stage', '-z', '--', ...without]);
        await this.ask(['update-index', '--force-remove', '--', ...without], { env });
        await this.ask(['update-index', '-z', '--index-info'], { env, input });
      }
      return await use(await this.ask(['write-tree'], { env }), env);
    } finally {
      await scratch.remove();
    }
  }
}
