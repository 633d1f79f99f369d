// Where Truthgate is installed. These released paths are the only ones outside hosts/ that name a host.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Environment, homeFolder, profileFolder } from './folders.ts';
import { isSamePlace } from './paths.ts';

export const PROJECT_INSTALL_PATH = '.claude/truthgate';

/** Where a project or local install keeps the hook, its config and its packs. */
export function projectInstallFolder(projectFolder: string): string {
  return join(projectFolder, PROJECT_INSTALL_PATH);
}

export function userInstallFolder(env: Environment): string {
  return join(env.CLAUDE_CONFIG_DIR || join(profileFolder(env), '.claude'), 'truthgate');
}

/** The nearest folder, from `start` upwards, that has an install folder other than the user's own. */
export function nearestInstalledProject(start: string, env: Environment): string | undefined {
  const usersOwn = [userInstallFolder(env), ...[homeFolder(env), profileFolder(env)].map(projectInstallFolder)];
  for (let folder = start; ; folder = dirname(folder)) {
    const install = projectInstallFolder(folder);
    if (existsSync(install) && !usersOwn.some((own) => isSamePlace(own, install))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}
