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
  /** A folder below the root, with forward slashes. Absent for the root itself. */
  readonly cwd?: string | undefined;
  /** As written, and never empty. */
  readonly env?: readonly (readonly [name: string, value: string])[] | undefined;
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
  command: ['run', 'cwd', 'env', 'expect_exit', 'timeout'],
  file_exists: ['path', 'non_empty'],
  file_contains: ['path', ...SEARCH_KEYS],
} as const satisfies Record<CheckType, readonly string[]>;

const ANY_CHECK_KEY = [...new Set([...COMMON_KEYS, ...Object.values(KEYS_BY_TYPE).flat()])];

export const PATH_KEYS: ReadonlySet<string> = new Set<Key>(['root', 'cwd', 'path']);

/** The keys whose value is text as written, whatever YAML would make of it. */
export const TEXT_KEYS: ReadonlySet<string> = new Set<Key>([
  'root',
  'name',
  'type',
  'run',
  'cwd',
  'path',
  ...SEARCH_KEYS,
]);

export const DEFAULT_TIMEOUT_SECONDS = 120;

/** Equal for two checks that start the same command in the same way. */
export function invocationKey({ run, cwd, env }: CommandCheck): string {
  return cwd === undefined && env === undefined ? run : JSON.stringify([run, cwd, env]);
}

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
