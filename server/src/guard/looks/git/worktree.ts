import { plural, realPathOf } from '../../../system/index.ts';
import { Doubt, type Finding, harmless, loss, readKnown, someOf } from '../finding.ts';
import { leavesAlone, ownOriginOf } from '../own-path.ts';
import { pathAt } from '../site.ts';
import { changesNothing, type GitLook, lostCommits, requireGit } from './line.ts';
import { GitReader } from './reader.ts';

/** `git worktree remove --force`. */
export function lookAtWorktree(look: GitLook): Finding {
  const { args, command, scene, folder, machine } = look;
  const [action, target, ...others] = readKnown(args, '-f --force').operands;
  const path = target && !target.glob ? pathAt(folder, target.resolved, command, scene.start) : undefined;
  if (action?.value !== 'remove' || path === undefined || others.length > 0)
    throw new Doubt('it names no one worktree');
  scene.requireQuiet(command, (other) => leavesAlone(path, other, scene));
  // Git also takes the last part of any worktree's path, so a folder of that name need not be the one.
  const inside = look.git && new GitReader(path, scene);
  const listed = look.git?.list(['worktree', 'list', '--porcelain']) ?? [];
  const isListed = listed.includes(`worktree ${realPathOf(path)?.replaceAll('\\', '/') ?? ''}`);
  if (inside && !isListed) throw new Doubt(`${scene.quotePath(path)} is no worktree of this repository`);
  const origin = ownOriginOf(path, machine, command, scene);
  if (typeof origin !== 'string') return harmless(`Made in this session: ${scene.quotePath(path)}.`);

  const git = inside ?? requireGit(look);
  const changed = git.changes([], ['--untracked-files=normal', '--ignored']).map((change) => change.path);
  if (changed.length > 0)
    return loss(`Deletes what is not committed in ${plural(changed.length, 'path')} ${someOf(changed)}.`);
  const commits = git.commitsOnlyOn(['HEAD'], []);
  if (commits.length > 0) return loss(lostCommits(commits.length));
  if (git.list(['ls-files', '-z', '-v', '--stage']).some((row) => /^[a-zS]|^. 160000/.test(row)))
    throw new Doubt('it has submodules, or files in which git looks for no changes');
  scene.requireQuiet(command, (other) => changesNothing(other, look));
  return harmless('The worktree holds nothing that is not committed.');
}
