// The look at a command that deletes or overwrites the paths that it is given.
import { posix } from 'node:path';
import { type Command, fileChanges, readArguments } from '../../shell/index.ts';
import { isSamePath, listFolder, listOf, plural, quote, realPathOf } from '../../system/index.ts';
import { mayName } from '../wildcards.ts';
import { statOf, treeAt } from './disk.ts';
import { Doubt, type Finding, harmless, loss, someOf } from './finding.ts';
import { changedUnder, trackedUnder } from './git/reader.ts';
import { leavesAlone, ownOriginOf } from './own-path.ts';
import type { Scene } from './scene.ts';
import { withoutWildcards } from './session/fact.ts';
import { pathAt } from './site.ts';

const FROM_THE_ROOT = /^([/~]|[a-z]:[/\\])/i;

/** `pattern` is the entry's, which shows what is a subcommand of a program that we do not know. */
export function lookAtFiles(command: Command, scene: Scene, pattern: string): Finding {
  const machine = scene.settle(command);
  const targets = targetsOf(command, scene, pattern).map((path) => {
    const whole = command.words.some(({ glob }) => glob) ? withoutWildcards(path) : path;
    // A wildcard in front of a slash leads through links.
    if (path.slice(whole.length + 1).includes('/')) throw new Doubt(`${scene.quotePath(path)} may lead through a link`);
    scene.requireQuiet(command, (other) => leavesAlone(whole, other, scene));
    return { path, whole, origin: ownOriginOf(whole, machine, command, scene) };
  });
  const atStake = targets.flatMap(({ origin, ...target }) => (typeof origin === 'string' ? { ...target, origin } : []));
  const [first] = atStake;
  if (!first) return harmless(`Made in this session: ${listOf(targets.map(({ path }) => scene.quotePath(path)))}.`);

  const onlyRemoves = fileChanges(command).every(({ kind }) => kind === 'remove');
  const changesThem = scene.before(command).some((other) => fileChanges(other).some(({ kind }) => kind === 'move'));
  if (!scene.canSeeDiskOf(machine) || !onlyRemoves || changesThem) throw new Doubt(first.origin);
  const paths = atStake.flatMap(({ path, whole }) => (path === whole ? followed(path, command) : matchesOf(path)));
  return lossOfFiles(paths, scene, first.origin);
}

/** Such as "Deletes 214 files, 12 of them not in git". With no file there, it is in doubt for the reason given. */
export function lossOfFiles(paths: readonly string[], scene: Scene, otherwise: string): Finding {
  const present = paths.filter((path) => statOf(path));
  if (present.length === 0)
    throw new Doubt(paths[0] === undefined ? otherwise : `${scene.quotePath(paths[0])} does not exist`);
  const [folder, ...others] = new Set(present.map((path) => posix.dirname(path)));
  // One question to git covers the files that a wildcard finds.
  const roots = folder !== undefined && others.length === 0 && present.length > 3 ? [folder] : present;
  const tracked = new Set(roots.flatMap((path) => [...trackedUnder(path, scene)]));
  const changed = new Set(tracked.size > 0 ? roots.flatMap((path) => changedUnder(path, scene)) : []);
  const files: string[] = [];
  let isComplete = true;
  try {
    for (const path of present)
      for (const [file, stats] of treeAt(path, scene.deadline)) if (!stats.isDirectory()) files.push(file);
  } catch (error) {
    if (!(error instanceof Doubt) || files.length === 0) throw error;
    isComplete = false;
  }
  if (files.length === 0) throw new Doubt(otherwise);

  const names = (some: string[]) => someOf(some.sort().map((file) => scene.shortPath(file)));
  const outside = files.filter((file) => !tracked.has(file));
  const edited = files.filter((file) => changed.has(file));
  const count = `${isComplete ? '' : 'at least '}${plural(files.length, 'file')}`;
  const share =
    outside.length > 0 && outside.length < files.length
      ? `, ${outside.length} of them not in git`
      : ` that ${files.length === 1 ? 'is' : 'are'} ${outside.length > 0 ? 'not ' : ''}in git`;
  const changes = edited.length > 0 ? `, with uncommitted changes in ${edited.length} ${names(edited)}` : '';
  return loss(`Deletes ${count}${share}${outside.length > 0 ? ` ${names(outside)}` : ''}${changes}.`);
}

function targetsOf(command: Command, scene: Scene, pattern: string): string[] {
  const words = [
    ...command.words.slice(1),
    ...command.redirects.flatMap(({ access, target }) => (access ? target : [])),
  ];
  const odd = words.find(({ certain, glob, resolved }) => !certain || isRoundabout(resolved, glob, command));
  if (odd) throw new Doubt(`where ${quote(odd.text)} leads is known only when the line runs`);

  const changes = fileChanges({ ...command, folder: '.' }).filter(({ kind }) => kind !== 'append');
  const named = fileChanges({ ...command, redirects: [] }).length > 0 ? [] : operandsOf(command, scene, pattern);
  const given = [...changes.map(({ path }) => path), ...named];
  if (given.length === 0) throw new Doubt('it names no path');
  const folder = given.every((path) => FROM_THE_ROOT.test(path)) ? undefined : scene.folderOf(command);
  const goesUp = given.some((path) => path.startsWith('..'));
  if (goesUp && folder !== undefined && scene.surroundings.readsDisk && !isSamePath(realPathOf(folder) ?? '', folder))
    throw new Doubt('its folder is reached through a link, so ".." may lead elsewhere');
  return given.map((path) => {
    const placed = pathAt(folder, path, command, scene.start);
    if (placed === undefined) throw new Doubt(`where ${scene.quotePath(path)} leads is known only when the line runs`);
    return placed;
  });
}

/** `link/..` is not the folder that holds the link, and only Windows parts names by a backslash. */
function isRoundabout(path: string, hasWildcards: boolean, { dialect }: Command): boolean {
  const isOnWindows = dialect === 'powershell' || /^[a-z]:\\/i.test(path);
  return (
    /(^|[/\\])(?!\.\.[/\\])[^/\\]+[/\\]+\.\.([/\\]|$)/.test(path) ||
    (hasWildcards && (path.endsWith('/') || path.includes('..'))) ||
    (path.includes('\\') && !isOnWindows) ||
    (dialect === 'powershell' && path.includes(','))
  );
}

/** What a program that we do not know is given, but for the subcommands that its entry spells out. */
function operandsOf(command: Command, scene: Scene, pattern: string): string[] {
  if (command.redirects.some(({ access, target }) => access && target.value !== '/dev/null')) return [];
  const read = readArguments(command.words.slice(1));
  if (read.options.some(({ value }) => value)) throw new Doubt('one of its options may name a path');
  const spelled = pattern.split(/[^\w-]+/);
  const isOnDisk = (name: string) => scene.surroundings.readsDisk && statOf(`${scene.folderOf(command)}/${name}`);
  const operands = read.operands.map(({ resolved }) => resolved);
  const first = operands.findIndex((name) => !spelled.includes(name) || isOnDisk(name));
  return first < 0 ? [] : operands.slice(first);
}

/** With a slash at its end, a link stands for the folder that it leads to. */
function followed(path: string, { words }: Command): string {
  const hasSlash = words.some(({ resolved }) => resolved.endsWith(`${posix.basename(path)}/`));
  return (hasSlash ? realPathOf(path) : undefined) ?? path;
}

function matchesOf(path: string): string[] {
  const folder = posix.dirname(path);
  return listFolder(folder).flatMap(({ name }) =>
    mayName(posix.basename(path), name) ? posix.join(folder, name) : [],
  );
}
