import {
  AGENT_LABELS,
  type AgentName,
  DEFAULT_AGENT,
  type InstallTarget,
  type Scope,
  targetOf,
  type UserProject,
} from '../hosts/index.ts';
import { UserError } from '../system/index.ts';

/** Each agent once. One that lacks the scope is a UserError. */
export function targetsOf(
  agents: readonly AgentName[] | undefined,
  scope: Scope,
  project: UserProject,
): InstallTarget[] {
  return Array.from(new Set<AgentName>(agents?.length ? agents : [DEFAULT_AGENT]), (agent) => {
    const target = targetOf(agent, scope, project);
    if (target) return target;
    throw new UserError(
      `The hook has no ${scope} scope in ${AGENT_LABELS[agent]}. Use --scope project or --scope user.`,
    );
  });
}
