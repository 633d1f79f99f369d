// The paths that a command deletes or overwrites, where its words settle that.
import { type Command, fileChanges, lists, readArguments, type Word } from '../../shell/index.ts';
import { isSamePath, quote, realPathOf } from '../../system/index.ts';
import { statOf } from './disk.ts';
import { Doubt } from './finding.ts';
import type { Scene } from './scene.ts';
import { isSettled, pathAt } from './site.ts';

const FROM_THE_ROOT = /^([/~]|[a-z]:[/\\])/i;

export function targetsOf(command: Command, scene: Scene, pattern: string): string[] {
  const words = [
    ...command.words.slice(1),
    ...command.redirects.flatMap(({ access, target }) => (access ? target : [])),
  ];
  const odd = words.find((word) => !isSettled(word, command, scene.start) || isRoundabout(word, command));
  if (odd) throw new Doubt(`where ${quote(odd.text)} leads is known only when the line runs`);
  if (command.dialect === 'powershell' && command.joinedBy === '|') throw new Doubt('it takes its paths from a pipe');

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
    if (placed === undefined) throw new Doubt(`where ${quote(path)} leads is known only when the line runs`);
    return placed;
  });
}

/** `link/..` is not the folder that holds the link, and only Windows parts names by a backslash. */
function isRoundabout({ resolved: path, glob }: Word, { dialect }: Command): boolean {
  const isOnWindows = dialect === 'powershell' || /^[a-z]:\\/i.test(path);
  return (
    path === '' ||
    /(^|[/\\])(?!\.\.[/\\])[^/\\]+[/\\]+\.\.([/\\]|$)/.test(path) ||
    (glob && (path.endsWith('/') || path.includes('..'))) ||
    (path.includes('\\') && !isOnWindows) ||
    (dialect === 'powershell' && /,|^-\w+:(?!\$(true|false)$)/i.test(path))
  );
}

/** What a program that we do not know is given, but for the subcommands that its entry spells out. */
function operandsOf(command: Command, scene: Scene, pattern: string): string[] {
  if (command.redirects.some(({ access, target }) => access && target.value !== '/dev/null')) return [];
  const { options, operands } = readArguments(command.words.slice(1));
  if (options.some(({ name, value }) => value ?? lists('-C --cwd --dir --filter -F', name)))
    throw new Doubt('one of its options may name a path');
  const spelled = pattern.split(/[^\w-]+/);
  const isOnDisk = (name: string) => scene.surroundings.readsDisk && statOf(`${scene.folderOf(command)}/${name}`);
  const names = operands.map(({ resolved }) => resolved);
  const first = names.findIndex((name) => !spelled.includes(name) || isOnDisk(name));
  return first < 0 ? [] : names.slice(first);
}
