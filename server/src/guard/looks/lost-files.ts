import { posix } from 'node:path';
import { plural } from '../../system/index.ts';
import { statOf, treeAt } from './disk.ts';
import { Doubt, type Finding, loss, someOf } from './finding.ts';
import { changedUnder, trackedUnder } from './git/reader.ts';
import type { Scene } from './scene.ts';

/** Such as "Deletes 214 files, 12 of them not in git". With no file there, it is in doubt for the reason given. */
export function lossOfFiles(paths: readonly string[], scene: Scene, otherwise: string): Finding {
  const present = paths.filter((path) => statOf(path));
  if (present.length === 0 && paths[0] !== undefined) throw new Doubt(`${scene.quotePath(paths[0])} does not exist`);
  const folders = new Set(present.map((path) => posix.dirname(path)));
  // One question to git covers the files that a wildcard finds.
  const roots = folders.size === 1 && present.length > 3 ? [...folders] : present;
  const tracked = new Set(roots.flatMap((path) => [...trackedUnder(path, scene)]));
  const changed = new Set(tracked.size > 0 ? roots.flatMap((path) => changedUnder(path, scene)) : []);
  const { found, checkouts, isComplete } = filesAt(present, scene);
  const files = found.filter((file) => !checkouts.some((checkout) => file.startsWith(`${checkout}/`)));
  if (files.length + checkouts.length === 0) throw new Doubt(otherwise);

  const names = (some: string[]) => someOf(some.sort().map((file) => scene.shortPath(file)));
  const outside = files.filter((file) => !tracked.has(file));
  const edited = files.filter((file) => changed.has(file));
  const count = `${isComplete ? '' : 'at least '}${plural(files.length, 'file')}`;
  const share =
    outside.length > 0 && outside.length < files.length
      ? `, ${outside.length} of them not in git`
      : ` that ${files.length === 1 ? 'is' : 'are'} ${outside.length > 0 ? 'not ' : ''}in git`;
  const changes = edited.length > 0 ? `, with uncommitted changes in ${edited.length} ${names(edited)}` : '';
  const sentences = [
    files.length > 0 && `Deletes ${count}${share}${outside.length > 0 ? ` ${names(outside)}` : ''}${changes}.`,
    checkouts.length > 0 &&
      `Deletes ${plural(checkouts.length, 'git repository', 'git repositories')} ${names(checkouts)}, with whatever is not pushed.`,
  ];
  return loss(sentences.filter(Boolean).join(' '));
}

/** As many as can be listed in time. A checkout is a folder with a `.git` in it. */
function filesAt(paths: readonly string[], { deadline }: Scene) {
  const [files, checkouts] = [new Set<string>(), new Set<string>()];
  let isComplete = true;
  try {
    for (const path of paths) {
      for (const [file, stats] of treeAt(path, deadline, '.git')) {
        if (posix.basename(file) === '.git') checkouts.add(posix.dirname(file));
        else if (!stats.isDirectory()) files.add(file);
      }
    }
  } catch (error) {
    if (!(error instanceof Doubt) || files.size === 0) throw error;
    isComplete = false;
  }
  return { found: [...files], checkouts: [...checkouts], isComplete };
}
