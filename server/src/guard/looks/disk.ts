// Holds what the transcript says of a path against the times that the disk keeps.
import { lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs';
import { basename } from 'node:path';
import { pathBelow, plainPath, realPlace } from '../../system/index.ts';
import type { Deadline } from './finding.ts';
import type { Scene } from './scene.ts';

import type { Origin } from './session/origin.ts';
import { covers, type Period, SLACK_MS } from './session/session.ts';

// The kernel's clock for files lags by a tick.
const TICK_MS = 10;

export function statOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

/** A path and all that is under it. Links are not followed, nor folders entered that `enters` refuses. */
export function* treeAt(
  path: string,
  deadline: Deadline,
  enters?: (path: string) => boolean,
): Generator<[string, Stats]> {
  const open = [path];
  for (let next; (next = open.pop()) !== undefined;) {
    deadline.left();
    const stats = statOf(next);
    if (!stats) continue;
    yield [next, stats];
    if (stats.isDirectory() && (enters?.(next) ?? true))
      for (const name of readdirSync(next)) open.push(`${next}/${name}`);
  }
}

/** Why the disk does not bear out that `path` has this origin, as a clause. Undefined when it does. */
export function objectionOfDisk(path: string, { fact, isShown }: Origin, scene: Scene): string | undefined {
  const session = scene.session();
  const period = fact.period();
  // A command that names a file also makes the folders above it.
  const root = pathBelow(fact.name, path) === undefined ? path : fact.name;
  const rootStats = statOf(root);
  if (!rootStats) return fact.what === 'removed' ? undefined : `${scene.quotePath(root)} does not exist`;
  const below = pathBelow(plainPath(realpathSync.native(root)), plainPath(realPlace(path)));
  if (rootStats.isSymbolicLink() || below === undefined)
    return `a link leads from ${scene.quotePath(path)} to elsewhere`;

  const born = birthOf(rootStats);

  const bornIn = (one: Period) => rootStats.birthtimeMs > 0 && covers(one, born, TICK_MS);
  const isOlder = born < period.start - SLACK_MS;
  const isNew =
    fact.what === 'removed' ? session.busyPeriods(period.start).some(bornIn) : isShown ? !isOlder : bornIn(period);
  if (!isNew) return `${scene.quotePath(root)} was not made by a command of this session`;

  const wasIdleAt = session.idleTest(period.start);
  // No one keeps their own files among installed packages, and there are too many to look at.
  for (const [file, stats] of treeAt(path, scene.deadline, (folder) => basename(folder) !== 'node_modules')) {
    // A hard link, as in a local clone, is not the last name of its file.
    if (stats.isFile() && stats.nlink > 1) continue;
    if (stats.dev !== rootStats.dev || birthOf(stats) < born)
      return `${scene.quotePath(file)} is older than the folder that it is in`;
    if (wasIdleAt(birthOf(stats)) || wasIdleAt(stats.mtimeMs))
      return `${scene.quotePath(file)} was changed while the agent ran nothing`;
  }
  return undefined;
}

/** Not every disk keeps the time of a file's creation. */
function birthOf({ birthtimeMs, mtimeMs }: Stats): number {
  return birthtimeMs || mtimeMs;
}
