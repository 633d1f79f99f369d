import { type Command, findOption, lists, readArguments } from '../../../shell/index.ts';
import { listOf, plainPath, quote, realPlace } from '../../../system/index.ts';
import { Doubt, type Finding, harmless, loss, readKnown } from '../finding.ts';
import { ANY } from '../session/fact.ts';
import { branchAt } from '../session/git-facts.ts';
import { SLACK_MS } from '../session/timeline.ts';
import type { GitCall } from './call.ts';
import { changesNothing, type GitLook, lostCommits, otherCall, requireGit, requireRefsKept } from './line.ts';
import type { GitReader } from './reader.ts';

/** `git branch -D`. */
export function lookAtBranches(look: GitLook): Finding {
  const { args, command, scene, machine } = look;
  const read = readKnown(args, '-D -d --delete -f --force -q --quiet');
  const names = deletedBy(look);
  if (names.length === 0 || read.operands.some(({ glob }) => glob)) throw new Doubt('it names no branch');
  scene.requireQuiet(command, (other) => keepsCommitsInPlace(other, names, look));
  const origins = () => names.map((name) => scene.originsOf(branchAt(machine, name), command)[0]);
  const made = harmless(`Made in this session: ${listOf(names.map((name) => quote(name)))}.`);
  if (!scene.surroundings.readsDisk && origins().every(Boolean)) return made;

  const git = requireGit(look);
  const missing = names.find((name) => git.commitOf(`refs/heads/${name}`) === undefined);
  if (missing !== undefined) throw new Doubt(`there is no branch ${quote(missing)}`);
  // Two branches must not each count as what holds the other's commits.
  const onLine = scene.line.commands.flatMap((other) => deletedBy(otherCall(other, look)));
  const refs = (some: readonly string[]) => some.map((name) => `refs/heads/${name}`);
  const commits = git.commitsOnlyOn(refs(names), refs(onLine));
  const since = commits.length === 0 ? [] : origins().map((origin) => origin?.fact.period().start);
  if (!since.every((time) => time !== undefined) || !areTheAgents(commits, Math.min(...since), git, look))
    return loss(lostCommits(commits.length));
  requireRefsKept(look, (call) => deletedBy(call).length > 0);
  return commits.length > 0 ? made : harmless('Every commit of it is also on another branch, a tag or a remote.');
}

function deletedBy(call: GitCall | undefined): string[] {
  const read = readArguments(call?.subcommand === 'branch' ? call.args : []);
  const isPlain = !findOption(read, '-r --remotes') && read.operands.every(({ certain }) => certain);
  return isPlain && findOption(read, '-D -d --delete') ? read.operands.map(({ resolved }) => resolved) : [];
}

function keepsCommitsInPlace(other: Command, names: readonly string[], look: GitLook): boolean {
  const call = otherCall(other, look);
  if (!call) return other.program !== 'gh' && !other.words.some(({ resolved }) => /(^|\/)\.git(\/|$)/.test(resolved));
  const words = [call.subcommand, ...call.args.map(({ resolved }) => resolved)].filter(
    (word) => !lists('-q --quiet', word),
  );
  const [, first = '', , start] = words;
  const switches = lists('checkout switch', call.subcommand) && words.length === 2;
  // Either the other branch then holds its commits, or nothing has changed.
  const handsOver = call.subcommand === 'branch' && lists('-f --force', first) && names.every((name) => name === start);
  const dropsWorktree = call.subcommand === 'worktree' && lists('remove prune', first);
  return changesNothing(other, look) || switches || handsOver || dropsWorktree || deletedBy(call).length > 0;
}

/** Made while the agent was at work, of files that it wrote: `commit -a` also takes in the user's changes. */
function areTheAgents(commits: readonly string[], since: number, git: GitReader, { scene }: GitLook): boolean {
  if (commits.length === 0) return true;
  const session = scene.session();
  const input = `${commits.join('\n')}\n`;
  const rows = git.list(['rev-list', '--stdin', '--no-walk', '--format=%at'], input);
  const times = rows.filter((row) => /^\d+$/.test(row)).map((seconds) => Number(seconds) * 1000);
  const wasIdleAt = session.timeline.idleTest(since);
  if (!times.every((time) => time >= since - SLACK_MS && !wasIdleAt(time))) return false;
  const pathsThat = (whats: string) =>
    session.facts.flatMap(({ kind, what, name }) =>
      kind === 'path' && lists(whats, what) && name !== ANY ? plainPath(realPlace(name)) : [],
    );
  const written = new Set(pathsThat('made written edited'));
  // The commit may have been made in a worktree of the session's.
  const trees = [git.top(), ...pathsThat('made')];
  const files = git.list(
    ['diff-tree', '-z', '--stdin', '-r', '--root', '--name-only', '--no-commit-id', '--no-renames'],
    input,
  );
  return files.every((file) => trees.some((tree) => written.has(`${tree}/${file}`)));
}
