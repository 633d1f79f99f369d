import { posix } from 'node:path';
import { listOf, quote } from '../../../system/index.ts';
import { withAncestors } from '../../../tools/index.ts';
import { type Changes, CORRUPTED, type PathChange, REMOVED } from '../../worlds/world.ts';
import type { CheckAnalysis } from './analysis.ts';
import { salted, type World } from './worlds.ts';

const MOST_LISTED = 3;

/** Worlds that hold only the files that matter to a command that just reads. A catch there saves building the rest. */
export interface PartialWorlds {
  readonly intact: Changes;
  /** Their changes come on top of `intact`. */
  readonly broken: readonly World[];
}

/** Where nothing is copied, nothing need be left out. */
export function partialWorldsFor(analysis: CheckAnalysis, isCopied: boolean): PartialWorlds | undefined {
  const { roles, project, isAbsence } = analysis;
  if (!roles.onlyReads) return undefined;
  const named = [...roles.named].filter((path) => project.entries.get(path) === 'file');
  if (!isAbsence && named.length === 0) return undefined;
  const broken = isAbsence
    ? [salted(analysis)]
    : [changed(named, 'corrupted', CORRUPTED), changed(named, 'removed', REMOVED)];
  if (!isCopied) return { intact: new Map(), broken };

  const paths = [analysis.check.cwd ?? '.', ...roles.named, ...broken.flatMap(({ changes }) => [...changes.keys()])];
  const kept = new Set(['.', ...paths.flatMap(withAncestors)]);
  const leftOut = [...project.entries.keys()].filter((path) => !kept.has(path) && kept.has(posix.dirname(path)));
  return { intact: new Map(leftOut.map((path) => [path, REMOVED])), broken };
}

function changed(paths: readonly string[], state: string, change: PathChange): World {
  const names = paths.length > MOST_LISTED ? 'the files that it names' : listOf(paths.map((path) => quote(path)));
  const when = `${names} ${paths.length === 1 ? 'is' : 'are'} ${state}`;
  return { strategy: `source_${state}`, when, changes: new Map(paths.map((path) => [path, change])) };
}
