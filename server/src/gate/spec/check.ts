/** One well-formed check, with its defaults filled in. */
export type Check = CommandCheck | FileExistsCheck | FileContainsCheck | UnknownCheck;

interface CommonFields {
  readonly name: string;
  readonly control: boolean;
}

export interface CommandCheck extends CommonFields {
  readonly type: 'command';
  readonly run: string;
  readonly expectExit: number;
  readonly timeoutSeconds: number;
}

export interface FileExistsCheck extends CommonFields {
  readonly type: 'file_exists';
  readonly path: string;
  readonly nonEmpty: boolean;
}

export interface FileContainsCheck extends CommonFields {
  readonly type: 'file_contains';
  readonly path: string;
  /** The one search field that the check has. */
  readonly key: SearchKey;
  /** That field's value: a literal, or a regex that is known to be valid. */
  readonly text: string;
}

/** A newer release may know this type, so it is no mistake: the check is unverified. */
interface UnknownCheck extends CommonFields {
  readonly type: 'unknown';
  readonly writtenType: string;
}

type SearchKey = (typeof SEARCH_KEYS)[number];
export type CheckType = (typeof CHECK_TYPES)[number];
export type Key = (typeof SPEC_KEYS | typeof COMMON_KEYS | (typeof KEYS_BY_TYPE)[CheckType])[number];

export const SEARCH_KEYS = ['contains', 'regex', 'not_contains', 'not_regex'] as const;
export const CHECK_TYPES = ['command', 'file_exists', 'file_contains'] as const;
export const SPEC_KEYS = ['checks', 'root'] as const;
const COMMON_KEYS = ['name', 'type', 'enabled', 'control'] as const;

const KEYS_BY_TYPE = {
  command: ['run', 'expect_exit', 'timeout'],
  file_exists: ['path', 'non_empty'],
  file_contains: ['path', ...SEARCH_KEYS],
} as const satisfies Record<CheckType, readonly string[]>;

const ANY_CHECK_KEY = [...new Set([...COMMON_KEYS, ...Object.values(KEYS_BY_TYPE).flat()])];

/** The keys whose value is text as written, whatever YAML would make of it. */
export const TEXT_KEYS: ReadonlySet<string> = new Set<Key>(['root', 'name', 'type', 'run', 'path', ...SEARCH_KEYS]);

export const DEFAULT_TIMEOUT_SECONDS = 120;

export function isSearchKey(key: string): key is SearchKey {
  return SEARCH_KEYS.some((searchKey) => searchKey === key);
}

export function isCheckType(text: string | undefined): text is CheckType {
  return CHECK_TYPES.some((type) => type === text);
}

/** The keys that a check may have. Without a type, those of every type. */
export function keysOf(type: CheckType | undefined): readonly Key[] {
  return type === undefined ? ANY_CHECK_KEY : [...COMMON_KEYS, ...KEYS_BY_TYPE[type]];
}
