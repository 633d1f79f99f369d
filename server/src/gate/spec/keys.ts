export const CHECK_TYPES = ['command', 'file_exists', 'file_contains'] as const;
export type CheckType = (typeof CHECK_TYPES)[number];

export const SPEC_KEYS = ['checks', 'root'] as const;
const COMMON_KEYS = ['name', 'type', 'enabled', 'control'] as const;

const KEYS_BY_TYPE = {
  command: ['run', 'expect_exit', 'timeout'],
  file_exists: ['path', 'non_empty'],
  file_contains: ['path', 'contains', 'regex', 'not_contains', 'not_regex'],
} as const satisfies Record<CheckType, readonly string[]>;

export type Key = (typeof SPEC_KEYS | typeof COMMON_KEYS | (typeof KEYS_BY_TYPE)[CheckType])[number];

/** The keys whose value is text as written, whatever YAML would make of it. */
export const TEXT_KEYS: ReadonlySet<string> = new Set<Key>([
  'root',
  'name',
  'type',
  'run',
  'path',
  'contains',
  'regex',
  'not_contains',
  'not_regex',
]);

export const DEFAULT_TIMEOUT_SECONDS = 120;

export function isCheckType(text: string | undefined): text is CheckType {
  return CHECK_TYPES.some((type) => type === text);
}

/** The keys that a check may have. Without a type, those of every type. */
export function keysOf(type: CheckType | undefined): readonly Key[] {
  return type === undefined ? ANY_CHECK_KEY : [...COMMON_KEYS, ...KEYS_BY_TYPE[type]];
}

const ANY_CHECK_KEY = [...new Set([...COMMON_KEYS, ...Object.values(KEYS_BY_TYPE).flat()])];
