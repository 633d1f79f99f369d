import { type Environment, GitError, quote, Repository, UserError } from '../../system/index.ts';

export interface Base {
  readonly commit: string;
  /** A clause that says how it was found. */
  readonly name: string;
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk', 'develop'];
const DEEPEN = 'Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.';

export async function openRepository(folder: string, env: Environment, signal?: AbortSignal): Promise<Repository> {
  try {
    return await Repository.at(folder, env, signal);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const remedy = error.message.includes('not a git repository')
      ? 'Run `git init` and commit the code as it was before the change, or use `truthgate verify`.'
      : 'Fix that, or use `truthgate verify`, which needs no git.';
    throw new UserError(`prove needs git to find the change, and git cannot be used here: ${error.message}. ${remedy}`);
  }
}

/** The commit that the change starts from: where the work left `given`, or else the default branch. */
export async function findBase(repository: Repository, given: string | undefined): Promise<Base> {
  const head = await repository.commitOf('HEAD');
  if (head === undefined) {
    throw new UserError(
      'the repository has no commit, so there is no base. Commit the code as it was before the change.',
    );
  }
  const isShallow = (await repository.ask(['rev-parse', '--is-shallow-repository'])) === 'true';
  const refuse = (problem: string, remedy: string) =>
    new UserError(isShallow ? `${problem} in this shallow clone. ${DEEPEN}` : `${problem}. ${remedy}`);

  const branch = given === undefined ? await findDefaultBranch(repository) : undefined;
  const current = await repository.tryAsk(['symbolic-ref', '--quiet', '--short', 'HEAD']);
  if (branch && branch.name === current) return { commit: head, name: `the last commit of ${current}` };
  const names = given === undefined ? (branch?.refs ?? []) : [given];
  const [shown] = names;
  if (shown === undefined) throw refuse('no default branch was found', 'Name the base with --base.');

  const commits = (await Promise.all(names.map((name) => repository.commitOf(name)))).filter(
    (one) => one !== undefined,
  );
  if (commits.length === 0) {
    throw refuse(`the base ${quote(shown)} is no commit`, 'Fetch it, or name another with --base.');
  }
  // With a branch and its remote copy, git gives the later of the two merge bases.
  const commit = await repository.tryAsk(['merge-base', head, ...commits]);
  if (commit === undefined) {
    throw refuse(`HEAD has no commit in common with ${quote(shown)}`, 'Name another base with --base.');
  }
  if (given === undefined || !commits.includes(commit)) return { commit, name: `the merge base with ${shown}` };
  return { commit, name: commit.startsWith(given) ? 'as given' : given };
}

async function findDefaultBranch(repository: Repository): Promise<{ name: string; refs: string[] } | undefined> {
  const listed = await repository.ask(['for-each-ref', '--format=%(refname) %(symref)', 'refs/heads', 'refs/remotes']);
  const targets = new Map(listed.split('\n').map((line) => line.split(' ') as [string, string]));
  const remotes = ['origin', 'upstream'];
  const declared = remotes.flatMap(
    (remote) => targets.get(`refs/remotes/${remote}/HEAD`)?.replace(`refs/remotes/${remote}/`, '') ?? [],
  );
  const configured = (await repository.tryAsk(['config', 'init.defaultBranch'])) ?? [];
  const locals = [...targets.keys()].filter((ref) => ref.startsWith('refs/heads/'));
  // A repository of its own with one branch has no other candidate.
  const only = targets.size === 1 ? locals.map((ref) => ref.replace('refs/heads/', '')) : [];
  for (const name of [declared, USUAL_DEFAULTS, configured, only].flat()) {
    const refs = [`heads/${name}`, ...remotes.map((remote) => `remotes/${remote}/${name}`)]
      .filter((ref) => targets.has(`refs/${ref}`))
      .map((ref) => ref.replace(/^\w+\//, ''));
    if (refs.length > 0) return { name, refs };
  }
  return undefined;
}
