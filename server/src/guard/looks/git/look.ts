// The look at a git command that throws away changes, files, commits or a worktree.
import type { Command } from '../../../shell/index.ts';
import { Doubt, type Finding } from '../finding.ts';
import type { Scene } from '../scene.ts';
import { lookAtBranches } from './branches.ts';
import { gitCallOf, steersGit } from './call.ts';
import { lookAtClean } from './clean.ts';
import { lookAtDiscard } from './discard.ts';
import type { GitLook } from './line.ts';
import { GitReader } from './reader.ts';
import { lookAtWorktree } from './worktree.ts';

const LOOKS = new Map([
  ...['reset', 'checkout', 'switch', 'restore'].map((name) => [name, lookAtDiscard] as const),
  ['clean', lookAtClean],
  ['branch', lookAtBranches],
  ['worktree', lookAtWorktree],
]);

export function lookAtGit(command: Command, scene: Scene): Finding {
  const machine = scene.settle(command);
  const { subcommand, args, folder } = gitCallOf(command, scene.start);
  const look = command.program === 'git' ? LOOKS.get(subcommand) : undefined;
  if (!look) throw new Doubt('there is no look for this command');
  const isRooted = command.words.some(
    ({ value }, at) => value === '-C' && /^(\/|[a-z]:)/i.test(command.words[at + 1]?.resolved ?? ''),
  );
  if (!isRooted) scene.folderOf(command);
  const setsVariables = scene.line.commands.some(({ words, assignments }) =>
    [...words, ...assignments].some(({ value }) => steersGit(value)),
  );
  if (folder === undefined || setsVariables)
    throw new Doubt('an option or a variable may lead git to another repository');
  const git = scene.canSeeDiskOf(machine) ? new GitReader(folder, scene) : undefined;
  return look({ command, subcommand, args, folder, machine, scene, git } satisfies GitLook);
}
