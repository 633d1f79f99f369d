import { posix } from 'node:path';
import { quote } from '../../../system/index.ts';
import { Doubt, type Finding, harmless, readKnown } from '../finding.ts';
import { lossOfFiles } from '../lost-files.ts';
import { onlyDiscards } from './discard.ts';
import { changesNothing, type GitLook, requireGit } from './line.ts';

/** Asks `git clean` itself, in a dry run. */
export function lookAtClean(look: GitLook): Finding {
  const { args, command, scene, folder } = look;
  const git = requireGit(look);
  const { options, operands } = readKnown(args, '-d -f --force -x -X -q --quiet', '-e --exclude');
  if (args.some(({ glob }) => glob)) throw new Doubt('its wildcards are known only when the line runs');
  scene.requireQuiet(command, (other) => changesNothing(other, look) || onlyDiscards(other, look));
  // Discarding a change to an ignore file would change what is cleaned.
  const discardsFirst = scene.before(command).some((other) => onlyDiscards(other, look));
  if (discardsFirst && git.changes([]).length > 0) throw new Doubt('the line first discards uncommitted changes');

  const flags = options.flatMap(({ name, value }) =>
    /^-(q|-quiet)$/.test(name) ? [] : [name, ...(value ? [value.resolved] : [])],
  );
  const rows = git.list(['clean', '--dry-run', ...flags, '--', ...operands.map(({ resolved }) => resolved)]);
  const paths = rows.flatMap((row) => {
    const [, path] = /^Would remove ([^"].*?)\/?$/.exec(row) ?? [];
    if (path === undefined && !row.startsWith('Would skip ')) throw new Doubt(`git says ${quote(row)}`);
    return path === undefined ? [] : posix.join(folder, path);
  });
  if (paths.length === 0) return harmless('There is nothing for it to remove.');
  return lossOfFiles(paths, scene, 'it removes folders');
}
