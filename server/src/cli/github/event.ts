// Which change a workflow's event is about. Where it names none, proving the empty change would be a pass that says nothing.
import { readFileSync } from 'node:fs';
import {
  asObject,
  asString,
  type Environment,
  type JsonObject,
  parseJsonObject,
  type Repository,
  UserError,
} from '../../system/index.ts';

export interface EventChange {
  /** Undefined where there is no event, which leaves the choice to `prove`. */
  readonly base: string | undefined;
  /** The pull request's own last commit, where the checkout is its merge into the base branch. */
  readonly head: string | undefined;
}

const NO_COMMIT = /^0+$/;
const NAME_A_BASE = 'Set the input base to the commit that the change starts from, or to HEAD for uncommitted work';

export async function changeOfEvent(
  repository: Repository,
  env: Environment,
  givenBase: string | undefined,
): Promise<EventChange> {
  const event = env.GITHUB_EVENT_PATH ? parseJsonObject(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : undefined;
  const ownHead = asString(asObject(asObject(event?.pull_request).head).sha);
  const head = ownHead !== undefined && ownHead === (await repository.commitOf('HEAD^2')) ? ownHead : undefined;
  if (givenBase !== undefined) return { base: await asCheckedOut(givenBase, repository), head };
  // The event's base can be older than the one merged, and other people's commits would then count as the change.
  if (head !== undefined) return { base: await repository.commitOf('HEAD^1'), head };
  return { base: event && (await baseOf(event, repository, env)), head };
}

/** A checkout makes a local branch of one branch at most. */
async function asCheckedOut(name: string, repository: Repository): Promise<string> {
  const isRemoteOnly = !(await repository.commitOf(name)) && (await repository.commitOf(`origin/${name}`));
  return isRemoteOnly ? `origin/${name}` : name;
}

async function baseOf(event: JsonObject, repository: Repository, env: Environment): Promise<string> {
  const name = env.GITHUB_EVENT_NAME ?? 'workflow';
  const pullRequest = asObject(event.pull_request);
  if (name === 'pull_request_target' && !(await isInCheckout(asString(asObject(pullRequest.head).sha), repository))) {
    throw new UserError(
      "pull_request_target checks out the base branch, without the pull request's change. Run this step on pull_request",
    );
  }
  const named = asString(asObject(pullRequest.base).sha) ?? asString(asObject(event.merge_group).base_sha);
  if (named !== undefined) return named;

  const defaultBranch = asString(asObject(event.repository).default_branch);
  const isOnDefault = defaultBranch === undefined || env.GITHUB_REF === `refs/heads/${defaultBranch}`;
  const before = name === 'push' ? asString(event.before) : undefined;
  const isOnward = before !== undefined && !NO_COMMIT.test(before) && event.forced !== true;
  if (isOnward) return before;
  if (!isOnDefault) return `origin/${defaultBranch}`;
  // No fetch of branches brings the commit that a forced push has replaced.
  if (before !== undefined && (await repository.commitOf(before))) return before;
  const what = name === 'push' ? 'a first or forced push' : `a ${name} event`;
  throw new UserError(`${what} on the default branch gives no base. ${NAME_A_BASE}`);
}

async function isInCheckout(commit: string | undefined, repository: Repository): Promise<boolean> {
  if (commit === undefined) return false;
  return (await repository.tryAsk(['merge-base', '--is-ancestor', '--end-of-options', commit, 'HEAD'])) !== undefined;
}
