import type { AgentState, HookState } from '../../../server/src/lsp/protocol.ts';

export function agentsWithHook({ agents }: HookState): AgentState[] {
  return agents.filter(({ installs, plugin }) => plugin || installs.length > 0);
}

export function isOutdated({ installs }: AgentState): boolean {
  return installs.some(({ outdated }) => outdated);
}

export function labelsOf(agents: readonly AgentState[]): string {
  return agents.map(({ label }) => label).join(', ');
}

/** The command that installs or updates the hook for the agents that have it, or else for those that are found. */
export function installCommandFor(state: HookState | undefined): 'installHooks' | 'installAgentHooks' {
  const withHook = state ? agentsWithHook(state) : [];
  const agents = withHook.length > 0 ? withHook : (state?.agents.filter(({ found }) => found) ?? []);
  return agents.every(({ isDefault }) => isDefault) ? 'installHooks' : 'installAgentHooks';
}
