import { realpathSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { MANIFEST_FILE } from '../../hook/installation.ts';
import { sessionsOf, startFolderOf } from '../../hook/transcript/sessions.ts';
import { isWithin } from '../../system/paths.ts';
import type { HookStatus, Install } from '../status.ts';
import { hooksCommand, type Site } from '../target.ts';
import { error, type Finding, warning } from './finding.ts';

/** Claude Code reads a project's shared settings only in the very folder where it was started. */
export function examineStartFolder(site: Site, { installs, plugin }: HookStatus, startFolder: string): Finding[] {
  const [install] = installs;
  if (install?.scope !== 'project' || installs.length > 1 || plugin !== undefined) return [];
  const consequence =
    `does not read ${install.settingsPath}, and runs no hook. Start it in ${site.projectFolder}, ` +
    `or run this there: \`${hooksCommand(site, 'install', 'local')}\``;

  if (relative(site.projectFolder, startFolder) !== '') {
    return [error(`Claude Code started in the subfolder ${startFolder} ${consequence}`)];
  }
  const used = subfolderUsedSince(install, site);
  return used === undefined
    ? []
    : [warning(`Claude Code was started in the subfolder ${used}, where it ${consequence}`)];
}

function subfolderUsedSince({ folder }: Install, { projectFolder, env }: Site): string | undefined {
  const project = realpathSync(projectFolder);
  const installed = statSync(join(folder, MANIFEST_FILE), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // A worktree has its own copy of the settings, and a subagent begins wherever its parent stood.
  const isSubfolder = (start: string) =>
    start !== project && isWithin(project, start) && !isWithin(join(project, '.claude'), start);
  return sessionsOf(project, env)
    .filter((path) => !basename(path).startsWith('agent-') && statSync(path).mtimeMs > installed)
    .map(startFolderOf)
    .find((start) => start !== undefined && isSubfolder(start));
}
