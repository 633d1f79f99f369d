// `reset --hard`, `checkout`, `switch` and `restore`, which write over the working tree.
import { lstatSync } from 'node:fs';
import { type Command, findOption, lists } from '../../../shell/index.ts';
import { errorCode, pathBelow, plural, quote } from '../../../system/index.ts';
import { Doubt, type Finding, harmless, loss, readKnown, someOf } from '../finding.ts';
import { ownOriginOf } from '../own-path.ts';
import type { Fact } from '../session/fact.ts';
import { branchAt } from '../session/git-facts.ts';
import { changesNothing, type GitLook, lostCommits, NO_REPOSITORY, otherCall, requireRefsKept } from './line.ts';
import type { GitReader } from './reader.ts';

interface Reach {
  /** The commit that the files are taken from. Without one, they come from what is staged. */
  readonly source: string | undefined;
  /** Empty for the whole tree. */
  readonly paths: readonly string[];
}

const OPTIONS = '-q --quiet -f --force --hard --discard-changes -S --staged -W --worktree';

export function lookAtDiscard(look: GitLook): Finding {
  const { command, scene } = look;
  const branch = branchNamedBy(look);
  if (branch !== undefined)
    return harmless(`${quote(branch)} is a branch, and git keeps uncommitted changes when it switches.`);

  const isQuiet = (other: Command) => changesNothing(other, look) || onlyDiscards(other, look);
  // After another git command, even the loss may be a different one.
  scene.requireQuiet(command, (other) => !otherCall(other, look) || isQuiet(other));
  const losses = look.git && lossesOf(look, look.git);
  const losesNothing = losses?.length === 0;
  if (!losesNothing && !isUntouchedClone(look)) {
    if (!losses) throw new Doubt(NO_REPOSITORY);
    return loss(losses.join(' '));
  }
  scene.requireQuiet(command, isQuiet);
  return harmless(
    losesNothing
      ? 'Nothing uncommitted is in its reach, and no commit is left without a branch.'
      : 'The repository was cloned in this session, and the agent edited nothing in it.',
  );
}

/** Such a command has a look of its own, and leaves no more to lose than it finds. */
export function onlyDiscards(other: Command, look: GitLook): boolean {
  const call = otherCall(other, look);
  const words = [call?.subcommand, ...(call?.args ?? []).map(({ value }) => value)].join(' ');
  return /^(reset( -q)? --hard( HEAD)?|checkout (\.|-- .*)|restore( [^-][^ ]*)+|clean -[dfq]+( [^-][^ ]*)*)$/.test(
    words,
  );
}

/** `git checkout next.js` only switches, if there is such a branch and no such file. */
function branchNamedBy(look: GitLook): string | undefined {
  const { subcommand, args, git, folder, machine, scene, command } = look;
  const [name, ...others] = args.map(({ resolved }) => resolved).filter((word) => !lists('-q --quiet', word));
  if (subcommand !== 'checkout' || name === undefined || others.length > 0 || !/^\w[\w./@+-]*$/.test(name))
    return undefined;
  if (!git) return scene.originsOf(branchAt(machine, name), command).length > 0 ? name : undefined;
  const hasFile = isInTheWay(`${folder}/${name}`);
  const isBranch = git.commitOf(name) ?? (!hasFile && git.try(['for-each-ref', `refs/remotes/*/${name}`]));
  if (isBranch && hasFile) scene.requireQuiet(command, (other) => changesNothing(other, look));
  return isBranch ? name : undefined;
}

function lossesOf(look: GitLook, git: GitReader): string[] {
  const top = git.top();
  const { source, paths } = reachOf(look, git);
  if (git.settings().some((setting) => /^submodule\.recurse(\n(?!(false|no|off|0)$)|$)/i.test(setting)))
    throw new Doubt('it also resets the submodules, which were not looked at');
  // `status` does not compare a file that is marked as unchanged, and the command overwrites it all the same.
  const reach = paths.length > 0 ? ['--error-unmatch', '--', ...paths] : [':/'];
  const listed = git.list(['ls-files', '-z', '-v', '--full-name', ...reach]);
  const hidden = listed.find((row) => /^[a-zS]/.test(row) && isInTheWay(`${top}/${row.slice(2)}`));
  if (hidden) throw new Doubt(`git is told not to look for changes in ${quote(hidden.slice(2))}`);

  const differing = git
    .changes(paths)
    .flatMap(({ path, isUnstaged }) => (source !== undefined || isUnstaged ? path : []));
  const changed = git.withoutFiltered(differing, top);
  const absentHere = ['diff-index', '-z', '--cached', '--name-only', '--no-renames', '--diff-filter=D'];
  const arriving =
    source === undefined || source === git.commitOf('HEAD') ? [] : git.list([...absentHere, source, '--', ...paths]);
  const overwritten = arriving.filter((path) => !changed.includes(path) && isInTheWay(`${top}/${path}`));
  const commits = source !== undefined && paths.length === 0 ? commitsLeftBehind(look, git, source) : 0;
  return [
    changed.length > 0 && `Discards uncommitted changes in ${plural(changed.length, 'file')} ${someOf(changed)}.`,
    overwritten.length > 0 && `Overwrites ${plural(overwritten.length, 'untracked file')} ${someOf(overwritten)}.`,
    commits > 0 && lostCommits(commits),
  ].filter((text) => text !== false);
}

function reachOf({ subcommand, args }: GitLook, git: GitReader): Reach {
  const read = readKnown(args, OPTIONS, subcommand === 'restore' ? '-s --source' : '');
  const operands = read.operands.map(({ resolved }) => resolved);
  const commitOf = (name = 'HEAD') => {
    const commit = git.commitOf(name);
    const branch = name === 'HEAD' ? undefined : git.commitOf(`refs/heads/${name}`);
    if (branch !== undefined && branch !== commit) throw new Doubt(`${quote(name)} is both a branch and a tag`);
    if (commit === undefined) throw new Doubt(`${quote(name)} is no commit`);
    return commit;
  };
  if (subcommand === 'restore') {
    if (operands.length === 0) throw new Doubt('it names no path');
    const source = findOption(read, '-s --source')?.value?.resolved;
    return {
      source: source !== undefined || findOption(read, '-S --staged') ? commitOf(source) : undefined,
      paths: operands,
    };
  }
  const dashes = args.findIndex(({ value }) => value === '--');
  const [first] = operands;
  const leading = dashes < 0 ? undefined : operands.length - (args.length - dashes - 1);
  const isCommitFirst =
    leading === undefined ? subcommand !== 'checkout' || git.commitOf(first ?? 'HEAD') !== undefined : leading > 0;
  const paths = operands.slice(isCommitFirst ? 1 : 0);
  if (paths.length > 0 && subcommand !== 'checkout') throw new Doubt('it has more operands than it takes');
  return { source: isCommitFirst || paths.length === 0 ? commitOf(first) : undefined, paths };
}

/** `reset` moves the branch, and a switch leaves a detached HEAD behind. */
function commitsLeftBehind(look: GitLook, git: GitReader, target: string): number {
  if (git.commitOf('HEAD') === target) return 0;
  const current = look.subcommand === 'reset' ? git.try(['symbolic-ref', '-q', 'HEAD'])?.trim() : undefined;
  const { length } = git.commitsOnlyOn(['HEAD'], current ? [current] : [], [target]);
  if (length === 0 && git.list(['rev-list', '-1', 'HEAD', `^${target}`, '--']).length > 0) requireRefsKept(look);
  return length;
}

/** A clone in which the agent has edited files holds work that was asked for. */
function isUntouchedClone({ git, folder, machine, command, scene }: GitLook): boolean {
  const top = git?.top() ?? folder;
  const origin = ownOriginOf(top, machine, command, scene);
  if (typeof origin === 'string' || !origin.fact.isClone || pathBelow(origin.fact.name, top) !== '') return false;
  const isWork = ({ what, name }: Fact) => lists('made written edited', what) && pathBelow(top, name) !== undefined;
  return !scene.session().facts.some((fact) => fact !== origin.fact && fact.kind === 'path' && isWork(fact));
}

/** Whether something is at a path, or a file is in place of a folder above it. */
function isInTheWay(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch (error) {
    return errorCode(error) !== 'ENOENT';
  }
}
