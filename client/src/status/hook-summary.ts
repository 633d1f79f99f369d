import type { AgentState, HookState } from '../../../server/src/lsp/protocol.ts';
import { agentsWithHook, isOutdated, labelsOf } from '../hook/agents.ts';

const MOST_NAMED = 2;

/** The worst state that any agent's hook is in, and the agents whose it is. */
export function hookSummary(state: HookState) {
  const agents = agentsWithHook(state);
  const wordOf = (agent: AgentState) => {
    if (agent.disabled) return 'disabled';
    if (state.pause) return `paused until ${state.pause.endText}`;
    return isOutdated(agent) ? 'outdated' : 'on';
  };
  const worst = agents.find(({ disabled }) => disabled) ?? agents.find(isOutdated) ?? agents[0];
  const word = worst ? wordOf(worst) : 'off';
  const named = agents.filter((agent) => wordOf(agent) === word);
  const who = named.length > MOST_NAMED ? `${named.length} agents` : labelsOf(named);
  return {
    text: who ? `hook ${word} (${who})` : `hook ${word}`,
    lines: agents.map((agent) => `${agent.label}: hook ${wordOf(agent)}`),
    needsAttention: word === 'outdated' || word === 'disabled',
  };
}
