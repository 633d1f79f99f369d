import type { AgentName, DoctorFinding } from '../hosts/index.ts';

/** With the agent that it is about, unless it is about all. Its message then names that agent. */
export type AgentFinding = DoctorFinding & { readonly agent?: AgentName };

/** What the findings come to. `off` is a hook that is not installed, and `failing` one with an error. */
export interface Verdict {
  readonly state: 'off' | 'failing' | NonNullable<DoctorFinding['state']> | 'on';
  /** Those whose hook is in that state. */
  readonly agents: readonly AgentName[];
}

const WORST_FIRST = ['failing', 'paused', 'outdated', 'warn-only'] as const;

/** The worst state among the findings on the hook of `agents`, which are those that are meant to run it. */
export function verdictOn(findings: readonly AgentFinding[], agents: readonly AgentName[]): Verdict {
  if (agents.length === 0) return { state: 'off', agents };
  for (const state of WORST_FIRST) {
    const causes = findings.filter((found) => (found.level === 'error' ? 'failing' : found.state) === state);
    if (causes.length > 0) return { state, agents: [...new Set(causes.flatMap(({ agent }) => agent ?? agents))] };
  }
  return { state: 'on', agents };
}

/** Whether the command that a finding advises is an install. */
export function isFixedByInstall({ level, message }: DoctorFinding): boolean {
  return level !== 'ok' && / hooks install --scope [^`]*`/.test(message);
}
