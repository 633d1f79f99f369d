// The look at a command that deletes or overwrites the paths that it is given.
import { posix } from 'node:path';
import { type Command, fileChanges, findOption, lists, readArguments } from '../../shell/index.ts';
import { listFolder, listOf, realPathOf } from '../../system/index.ts';
import { writesNothing } from '../../tools/index.ts';
import { mayName } from '../wildcards.ts';
import { statOf } from './disk.ts';
import { Doubt, type Finding, harmless } from './finding.ts';
import { lossOfFiles } from './lost-files.ts';
import { leavesAlone, ownOriginOf } from './own-path.ts';
import type { Scene } from './scene.ts';
import { withoutWildcards } from './session/fact.ts';
import { targetsOf } from './targets.ts';

/** `pattern` is the entry's, which shows what is a subcommand of a program that we do not know. */
export function lookAtFiles(command: Command, scene: Scene, pattern: string): Finding {
  const machine = scene.settle(command);
  const hasWildcards = command.words.some(({ glob }) => glob);
  // What is there now says little once the line has moved, made or committed files.
  const isAsOnDisk =
    scene.canSeeDiskOf(machine) &&
    scene
      .before(command)
      .every((other) => other.program !== 'git' && fileChanges(other).every(({ kind }) => kind === 'remove'));
  const whyNotOwn = (path: string) => {
    scene.requireQuiet(command, (other) => leavesAlone(path, other, scene));
    const origin = ownOriginOf(path, machine, command, scene);
    return typeof origin === 'string' ? origin : undefined;
  };

  const targets = targetsOf(command, scene, pattern);
  const atStake = targets.flatMap((path) => {
    const whole = hasWildcards ? withoutWildcards(path) : path;
    // A wildcard in front of a slash leads through links.
    if (path.slice(whole.length + 1).includes('/')) throw new Doubt(`${scene.quotePath(path)} may lead through a link`);
    const why = whyNotOwn(whole);
    if (why === undefined) return [];
    if (path === whole || !isAsOnDisk) return { why, paths: [followed(path, command)] };
    const matches = matchesOf(path);
    const addsNone = scene.before(command).every((other) => writesNothing(other) || other.program === 'rm');
    return matches.length > 0 && addsNone && !matches.some(whyNotOwn) ? [] : { why, paths: matches };
  });
  const [first] = atStake;
  if (!first) return harmless(`Made in this session: ${listOf(targets.map((path) => scene.quotePath(path)))}.`);

  const onlyRemoves = fileChanges(command).every(({ kind }) => kind === 'remove');
  // A set of letters is matched only roughly.
  if (!isAsOnDisk || !onlyRemoves || (hasWildcards && targets.some((path) => path.includes('['))))
    throw new Doubt(first.why);
  const sparesFolders =
    lists('rm unlink', command.program) && !findOption(readArguments(command.words), '-r -R --recursive');
  const paths = atStake.flatMap((one) => one.paths).filter((path) => !(sparesFolders && statOf(path)?.isDirectory()));
  return lossOfFiles(paths, scene, first.why);
}

/** With a slash at its end, a link stands for the folder that it leads to. */
function followed(path: string, { words }: Command): string {
  const hasSlash = words.some(({ resolved }) => resolved.endsWith(`${posix.basename(path)}/`));
  return (hasSlash ? realPathOf(path) : undefined) ?? path;
}

/** All that the wildcards in a path's last name may stand for. */
function matchesOf(path: string): string[] {
  const [folder, pattern] = [posix.dirname(path), posix.basename(path)];
  if (/\(|\{.*\{|\[:/.test(pattern) || pattern.length > 200)
    throw new Doubt('its wildcards are known only when the line runs');
  return listFolder(folder).flatMap(({ name }) => (mayName(pattern, name) ? posix.join(folder, name) : []));
}
