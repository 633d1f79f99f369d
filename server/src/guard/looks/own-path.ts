// Whether all that is at a path was made in this session.
import { type Command, lists } from '../../shell/index.ts';
import { pathBelow, plainPath, realPlace } from '../../system/index.ts';
import { isUtility } from '../../tools/index.ts';
import { objectionOfDisk } from './disk.ts';
import { trackedUnder } from './git/reader.ts';
import type { Scene } from './scene.ts';
import type { Origin } from './session/origin.ts';
import { folderOf, pathAt } from './site.ts';

/** The origin that the transcript shows and the disk bears out, or else a clause that says why there is none. */
export function ownOriginOf(path: string, machine: string, command: Command, scene: Scene): Origin | string {
  const notMade = `${scene.quotePath(path)} was not made in this session`;
  const originsAt = (name: string) => scene.originsOf({ kind: 'path', scope: machine, name }, command);
  if (!scene.canSeeDiskOf(machine)) return originsAt(path).find(({ isShown }) => isShown) ?? notMade;

  let objection: string | undefined;
  for (const spelling of new Set([path, plainPath(realPlace(path))])) {
    for (const origin of originsAt(spelling)) {
      const why = objectionOfDisk(spelling, origin, scene);
      // Git also gives a folder a new date, when it switches branches.
      if (
        why === undefined &&
        ((origin.isShown && origin.fact.what !== 'removed') || trackedUnder(spelling, scene).size === 0)
      )
        return origin;
      if (origin.isShown) objection ??= why;
    }
  }
  return objection ?? notMade;
}

/**
 * Whether another command of the line leaves it as it is whose a path is. What the usual tools do to it is among the
 * facts. Any other program must stay away from it.
 */
export function leavesAlone(path: string, other: Command, scene: Scene): boolean {
  if (other.words.length === 0 || isUtility(other.program) || lists('git kill', other.program)) return true;
  const folder = folderOf(other, scene.start);
  const named = other.words
    .slice(1)
    .map(({ resolved }) => pathAt(folder, resolved.replace(/^-[\w-]+=/, ''), other, scene.start));
  return ![folder, ...named].some((one) => one !== undefined && pathBelow(path, one) !== undefined);
}
