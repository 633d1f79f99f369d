import { listOf, quote } from '../../../system/text.ts';
import { type Change, type Changes, CORRUPTED, REMOVED } from '../../worlds/world.ts';
import { withAncestors } from './roles.ts';
import type { Subject } from './subject.ts';
import type { World } from './worlds.ts';

const MOST_LISTED = 3;

/** Worlds that hold only the files that a command names. A catch there saves copying the project. */
export interface Excerpt {
  readonly intact: Changes;
  readonly broken: readonly World[];
}

export function excerptFor({ roles, survey, isAbsence }: Subject): Excerpt | undefined {
  const paths = [...roles.named].filter((path) => survey.entries.get(path) === 'file');
  if (!roles.onlyReads || isAbsence || paths.length === 0) return undefined;
  const intact = new Map([...survey.entries.keys()].map((path) => [path, REMOVED]));
  for (const path of paths.flatMap(withAncestors)) intact.delete(path);

  const names = paths.length > MOST_LISTED ? 'the files that it names' : listOf(paths.map((path) => quote(path)));
  const world = (state: string, change: Change): World => ({
    strategy: `source_${state}`,
    when: `${names} ${paths.length === 1 ? 'is' : 'are'} ${state}`,
    changes: new Map([...intact, ...paths.map((path) => [path, change] as const)]),
  });
  return { intact, broken: [world('corrupted', CORRUPTED), world('removed', REMOVED)] };
}
