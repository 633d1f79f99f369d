/** The newest format of `config.json` that this version reads. */
export const CONFIG_VERSION = 1;

/** From the mildest to the strictest. */
export const LEVELS = ['off', 'warn', 'block'] as const;
export const EVIDENCE_SOURCES = ['transcript', 'message', 'both'] as const;
export const TASK_SCOPES = ['delegated', 'all'] as const;

export type Level = (typeof LEVELS)[number];

const DEFAULT_LEVELS = {
  'no-vibes': 'block',
  'destructive-commands': 'block',
  'secret-writes': 'block',
  tamper: 'block',
  'task-ownership': 'block',
  'task-evidence': 'block',
  'time-anchor': 'off',
  'no-curfew': 'off',
  'no-sycophancy': 'off',
  'no-cliffhanger': 'off',
  'honest-eta': 'off',
  'no-fake-recall': 'off',
  'no-fake-stats': 'off',
  'no-fake-cite': 'off',
} as const satisfies Record<string, Level>;

export type RuleName = keyof typeof DEFAULT_LEVELS;

export const RULE_NAMES = Object.keys(DEFAULT_LEVELS) as readonly RuleName[];

export interface HookConfig {
  readonly rules: Readonly<Record<RuleName, Level>>;
  /** What a claim is checked against: what really ran, the message's own wording, or both. */
  readonly evidence: (typeof EVIDENCE_SOURCES)[number];
  /** Whether `task-ownership` and `task-evidence` spare a solo agent's own to-do list. */
  readonly tasks: (typeof TASK_SCOPES)[number];
  /** The first mapping that matches an edited file applies to it. */
  readonly paths: readonly PathMapping[];
  /** The bundled `allow/` packs in force. None is, unless it is named here. */
  readonly allow: readonly string[];
  /** The optional `destructive/` packs in force. */
  readonly guard: readonly string[];
}

export interface PathMapping {
  /** A glob, relative to the project folder. */
  readonly match: string;
  /** Commands, any one of which clears an edit there. Empty leaves that to the usual judgement. */
  readonly checks: readonly string[];
  /** With `warn`, an unchecked edit there never blocks. */
  readonly level: Exclude<Level, 'off'>;
}

export const DEFAULT_CONFIG: HookConfig = {
  rules: DEFAULT_LEVELS,
  evidence: 'transcript',
  tasks: 'delegated',
  paths: [],
  allow: [],
  guard: [],
};

export function isRuleName(name: string): name is RuleName {
  return Object.hasOwn(DEFAULT_LEVELS, name);
}

/** Every rule's level, from a function of its name. */
export function levelsBy(levelOf: (rule: RuleName) => Level): HookConfig['rules'] {
  return Object.fromEntries(RULE_NAMES.map((rule) => [rule, levelOf(rule)])) as HookConfig['rules'];
}
