import type { AgentName, AgentState, HookDiagnosis, HookSetup } from '../../../server/src/lsp/protocol.ts';

export function labelsOf(agents: readonly AgentState[]): string {
  return agents.map(({ label }) => label).join(', ');
}

export function agentsNamed({ agents }: HookSetup, names: readonly AgentName[]): AgentState[] {
  return agents.filter(({ name }) => names.includes(name));
}

/** The command that installs the hook for the agents that the doctor says need it, or else for those that are found. */
export function installCommandFor(diagnosis: HookDiagnosis | undefined): 'installHooks' | 'installAgentHooks' {
  if (!diagnosis) return 'installHooks';
  const { findings, setup } = diagnosis;
  const inNeed = findings.flatMap(({ agent, isFixedByInstall }) => (isFixedByInstall && agent ? [agent] : []));
  const agents = inNeed.length > 0 ? agentsNamed(setup, inNeed) : setup.agents.filter(({ found }) => found);
  return agents.every(({ isDefault }) => isDefault) ? 'installHooks' : 'installAgentHooks';
}
