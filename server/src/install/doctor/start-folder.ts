import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MANIFEST_FILE, sessionsOf, startFolderOf } from '../../hook/index.ts';
import { isSamePlace, isWithin, listOf, realPlace } from '../../system/index.ts';
import { localSettingsRoot } from '../repository.ts';
import { hasHook, pluginIn, settingsInForce } from '../settings-in-force.ts';
import type { Install } from '../status.ts';
import { hooksCommand, type InstallContext } from '../target.ts';
import { error, type DoctorFinding, warning } from './finding.ts';

/** Whether Claude Code finds the hook from `startFolder`, and from the subfolders where it has been started. */
export function examineStartFolder(
  site: InstallContext,
  installs: readonly Install[],
  startFolder: string,
): DoctorFinding[] {
  const lacksHook = (folder: string) => {
    const settings = settingsInForce({ ...site, projectFolder: folder });
    return !settings.some(hasHook) && pluginIn(settings) === undefined;
  };
  const [install] = installs;
  if (!install) return [];
  if (lacksHook(startFolder)) {
    const place = isWithin(site.projectFolder, startFolder) ? `the subfolder ${startFolder}` : startFolder;
    return [error(`Claude Code started in ${place} ${consequenceIn(startFolder, site, installs)}`)];
  }
  const used = subfoldersUsedSince(install, site).find(lacksHook);
  if (used === undefined) return [];
  return [warning(`Claude Code was started in the subfolder ${used}, where it ${consequenceIn(used, site, installs)}`)];
}

function consequenceIn(startFolder: string, site: InstallContext, installs: readonly Install[]): string {
  const root = localSettingsRoot(startFolder, site.env);
  const scope = root !== undefined && isSamePlace(root, site.projectFolder) ? 'local' : 'user';
  return (
    `does not read ${listOf(
      installs.map(({ settingsPath }) => settingsPath),
      'or',
    )}, and runs no hook. ` +
    `Start it in ${site.projectFolder}, or run this there: \`${hooksCommand(site, 'install', scope)}\``
  );
}

function subfoldersUsedSince({ scope, folder }: Install, { projectFolder, env }: InstallContext): string[] {
  if (scope === 'user') return [];
  const project = realPlace(projectFolder);
  const installed = statSync(join(folder, MANIFEST_FILE), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // A worktree has its own copy of the settings, and a subagent begins wherever its parent stood.
  const starts = sessionsOf(project, env)
    .filter((path) => !basename(path).startsWith('agent-') && statSync(path).mtimeMs > installed)
    .flatMap((path) => startFolderOf(path) ?? []);
  return [...new Set(starts)].filter((start) => isWithin(project, start) && !isWithin(join(project, '.claude'), start));
}
