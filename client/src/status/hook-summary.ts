import type { HookDiagnosis } from '../../../server/src/lsp/protocol.ts';
import { agentsNamed, labelsOf } from '../hook/agents.ts';

const MOST_NAMED = 2;

/** The doctor's verdict in a few words, with the agents whose it is. */
export function hookSummary({ verdict: { state, agents: names }, findings, pause, setup }: HookDiagnosis) {
  const words = {
    off: 'off',
    failing: 'not protecting you',
    paused: `paused until ${pause?.endText ?? ''}`,
    outdated: 'outdated',
    'warn-only': 'only warns',
    on: 'on',
  }[state];
  const agents = agentsNamed(setup, names);
  const who = agents.length > MOST_NAMED ? `${agents.length} agents` : labelsOf(agents);
  const faults = state === 'off' ? [] : findings.filter(({ level }) => level !== 'ok');
  return {
    text: who ? `hook ${words} (${who})` : `hook ${words}`,
    lines: [...agents.map(({ label }) => `${label}: hook ${words}`), ...faults.map(({ message }) => message)],
    needsAttention: state === 'failing' || state === 'outdated',
  };
}
