import { pathBelow } from '../../../system/index.ts';

/** Something that a command can destroy. */
export interface Thing {
  readonly kind: 'path' | 'branch' | 'container' | 'volume' | 'compose project' | 'database';
  /** The machine, engine or server that has it. */
  readonly scope: string;
  /** `ANY` where a command does not show which one it means. */
  readonly name: string;
}

export const ANY = '';
export const ANY_MACHINE = '?';

export type What =
  /** It succeeded, and would have failed had the thing been there. */
  | 'made'
  /** It succeeded, as `mkdir -p` does either way. */
  | 'ensured'
  /** It may have made the thing, if that is a folder. A file is also new on disk after `sed -i`. */
  | 'named'
  /** It made the file or wrote into it, as `>` does, and so kept the date of one that was there. */
  | 'written'
  | 'edited'
  | 'removed'
  /** It may have removed it. */
  | 'ended'
  /** It may have put something of the user's in its place, or into it. */
  | 'foreign'
  /** It put changes that may be the user's into the working tree around this folder. */
  | 'patched'
  | 'linked'
  | 'copied';

export const CREATIONS: readonly What[] = ['made', 'ensured', 'named', 'written'];

/** What a command did to a thing. */
export interface Fact extends Thing {
  readonly what: What;
  /** The one thing that a fact about `ANY` does not concern. */
  readonly except?: string | undefined;
  /** What was copied or moved there, or the folder whose branch was moved. */
  readonly from?: Thing | undefined;
  /** A folder that was made is a repository of its own. */
  readonly isClone?: boolean;
}

/** Whether `inner` is `outer`, or a path in it. */
export function holds(outer: Thing, inner: Thing): boolean {
  if (outer.kind !== inner.kind) return false;
  if (outer.name === ANY) return outer.kind !== 'path' || [inner.scope, ANY_MACHINE].includes(outer.scope);
  if (outer.scope !== inner.scope) return false;
  return outer.kind === 'path' ? pathBelow(outer.name, inner.name) !== undefined : outer.name === inner.name;
}

export function overlap(one: Thing, other: Thing): boolean {
  return holds(one, other) || holds(other, one);
}

/** The folder in front of a path's first wildcard. */
export function withoutWildcards(path: string): string {
  const at = path.search(/[*?[{(]/);
  return at < 0 ? path : path.slice(0, path.lastIndexOf('/', at)) || '/';
}
