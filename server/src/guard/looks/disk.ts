// Holds what the transcript says of a path against the times that the disk keeps.
import { lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs';
import { basename } from 'node:path';
import { lists } from '../../shell/index.ts';
import { pathBelow, plainPath, realPlace } from '../../system/index.ts';
import type { Deadline } from './finding.ts';
import type { Scene } from './scene.ts';
import type { Origin } from './session/origin.ts';
import type { DatedFact } from './session/session.ts';
import { covers, type Period, SLACK_MS } from './session/timeline.ts';
import { HERE } from './site.ts';

// The kernel's clock for files lags by a tick.
const TICK_MS = 10;

export function statOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

/** A path and all that is under it. Links are not followed, nor folders entered whose names are `closed`. */
export function* treeAt(path: string, deadline: Deadline, closed: string): Generator<[string, Stats]> {
  const open = [path];
  for (let next; (next = open.pop()) !== undefined;) {
    deadline.left();
    const stats = statOf(next);
    if (!stats) continue;
    yield [next, stats];
    if (stats.isDirectory() && !lists(closed, basename(next)))
      for (const name of readdirSync(next)) open.push(`${next}/${name}`);
  }
}

/** Why the disk does not bear out that `path` has this origin, as a clause. Undefined when it does. */
export function objectionOfDisk(path: string, origin: Origin, scene: Scene): string | undefined {
  const { fact, copies } = origin;
  // A command that names a file also makes the folders above it.
  const root = pathBelow(fact.name, path) === undefined ? path : fact.name;
  const rootStats = statOf(root);
  if (!rootStats) return fact.what === 'removed' ? undefined : `${scene.quotePath(root)} does not exist`;
  const below = pathBelow(plainPath(realpathSync.native(root)), plainPath(realPlace(path)));
  if (rootStats.isSymbolicLink() || below === undefined)
    return `a link leads from ${scene.quotePath(path)} to elsewhere`;
  if (!datesFrom(origin, rootStats, scene)) return `${scene.quotePath(root)} was not made by a command of this session`;
  const lastCopy = copies.find((copy) => !hasItsSource(copy, path, scene));
  if (lastCopy) return `it holds a copy of ${scene.quotePath(lastCopy.from?.name ?? '')}, which has changed since`;

  const born = birthOf(rootStats);
  const wasIdleAt = scene.session().timeline.idleTest(fact.period().start);
  // No one keeps their own files among installed packages, and there are too many to look at.
  for (const [file, stats] of treeAt(path, scene.deadline, 'node_modules')) {
    // A hard link, as in a local clone, is not the last name of its file.
    if (stats.isFile() && stats.nlink > 1) continue;
    // A move from another disk keeps only the time of the last change, as some copies do too.
    const isOlder = birthOf(stats) < born || (stats.mtimeMs < born - SLACK_MS && copies.length === 0);
    if (isOlder || stats.dev !== rootStats.dev)
      return `${scene.quotePath(file)} is older than the folder that it is in`;
    if (wasIdleAt(birthOf(stats)) || wasIdleAt(stats.mtimeMs))
      return `${scene.quotePath(file)} was changed while the agent ran nothing`;
  }
  return undefined;
}

function datesFrom({ fact, isShown }: Origin, stats: Stats, scene: Scene): boolean {
  const period = fact.period();
  const isBornIn = (one: Period) => stats.birthtimeMs > 0 && covers(one, stats.birthtimeMs, TICK_MS);
  if (fact.what === 'removed') return scene.session().timeline.busyPeriods(period.start).some(isBornIn);
  if (isShown) return !(birthOf(stats) < period.start - SLACK_MS);
  return (fact.what !== 'named' || stats.isDirectory()) && isBornIn(period);
}

function hasItsSource({ from, period }: DatedFact, copy: string, { deadline }: Scene): boolean {
  if (from?.scope !== HERE || !statOf(from.name)) return false;
  const { end } = period();
  // The change of a folder's time also shows a file that has left it.
  for (const [file, { ctimeMs }] of treeAt(from.name, deadline, 'node_modules .git'))
    if (ctimeMs > end + TICK_MS && pathBelow(copy, file) === undefined) return false;
  return true;
}

/** Not every disk keeps the time of a file's creation. */
function birthOf({ birthtimeMs, mtimeMs }: Stats): number {
  return birthtimeMs || mtimeMs;
}
