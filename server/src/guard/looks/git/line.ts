// What the looks at git commands share: how the rest of the line bears on them.
import { type Command, lists } from '../../../shell/index.ts';
import { plural } from '../../../system/index.ts';
import { writesNothing } from '../../../tools/index.ts';
import { Doubt } from '../finding.ts';
import type { Scene } from '../scene.ts';
import { type GitCall, gitCallOf, onlyReads } from './call.ts';
import type { GitReader } from './reader.ts';

export interface GitLook extends GitCall {
  readonly command: Command;
  readonly folder: string;
  readonly machine: string;
  readonly scene: Scene;
  /** Undefined where only the transcript can tell. */
  readonly git: GitReader | undefined;
}

export const NO_REPOSITORY = 'the transcript does not show what the repository held';

const DROPS_REFS = /^(-[a-zA-Z]*[dDfpBCM]|--(delete|force|prune|mirror|hard|soft|mixed|keep|amend)|[:+])/;

export function requireGit({ git }: GitLook): GitReader {
  if (!git) throw new Doubt(NO_REPOSITORY);
  return git;
}

/** The git command that another command of the line is, if any. */
export function otherCall(other: Command, { scene }: GitLook): GitCall | undefined {
  return other.program === 'git' ? gitCallOf(other, scene.start) : undefined;
}

export function changesNothing(other: Command, look: GitLook): boolean {
  const call = otherCall(other, look);
  return call ? onlyReads(call) && writesNothing({ ...other, words: [] }) : writesNothing(other);
}

/** Commits are safe on another branch only if the line does not go on to delete or rewrite that. */
export function requireRefsKept(look: GitLook, isCounted: (call: GitCall) => boolean = () => false): void {
  const { commands } = look.scene.line;
  const drops = commands.slice(commands.indexOf(look.command) + 1).some((other) => {
    const call = otherCall(other, look);
    if (other.program === 'gh') return other.words.some(({ value }) => lists('-d --delete-branch DELETE', value));
    if (!call || onlyReads(call) || isCounted(call) || lists('clean worktree add', call.subcommand)) return false;
    const hasSign = call.args.some(({ resolved, certain }) => !certain || DROPS_REFS.test(resolved));
    return hasSign || lists('reset rebase remote update-ref', call.subcommand);
  });
  if (drops) throw new Doubt('a later command of the line may delete what else holds its commits');
}

export function lostCommits(count: number): string {
  return `Deletes ${plural(count, 'commit')} that ${count === 1 ? 'is' : 'are'} on no remote and no other branch.`;
}
