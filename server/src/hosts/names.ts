/** Each agent by the name that `--agent` takes, and as people know it. */
export const AGENT_LABELS = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  copilot: 'Copilot CLI',
  opencode: 'OpenCode',
  cursor: 'Cursor',
} as const;

export type AgentName = keyof typeof AGENT_LABELS;

export const AGENT_NAMES = Object.keys(AGENT_LABELS) as readonly AgentName[];

/** The agent that is meant where none is named. */
export const DEFAULT_AGENT = 'claude' satisfies AgentName;
