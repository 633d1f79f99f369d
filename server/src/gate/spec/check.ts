/** One well-formed check, with its defaults filled in. */
export type Check = CommandCheck | FileExistsCheck | FileContainsCheck | UnknownCheck;

export interface CommandCheck {
  readonly type: 'command';
  readonly name: string;
  readonly run: string;
  readonly expectExit: number;
  readonly timeoutSeconds: number;
  readonly control: boolean;
}

export interface FileExistsCheck {
  readonly type: 'file_exists';
  readonly name: string;
  readonly path: string;
  readonly nonEmpty: boolean;
  readonly control: boolean;
}

export const SEARCH_KEYS = ['contains', 'regex', 'not_contains', 'not_regex'] as const;
export type SearchKey = (typeof SEARCH_KEYS)[number];

export function isSearchKey(key: string): key is SearchKey {
  return SEARCH_KEYS.some((searchKey) => searchKey === key);
}

export interface FileContainsCheck {
  readonly type: 'file_contains';
  readonly name: string;
  readonly path: string;
  /** The one search field that the check has. */
  readonly key: SearchKey;
  /** That field's value: a literal, or a regex that is known to be valid. */
  readonly text: string;
  readonly control: boolean;
}

/** A newer release may know this type, so it is no mistake: the check is unverified. */
export interface UnknownCheck {
  readonly type: 'unknown';
  readonly name: string;
  readonly writtenType: string;
  readonly control: boolean;
}
