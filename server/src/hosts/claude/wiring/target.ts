import { dirname, join } from 'node:path';
import { type Environment, isSamePlace, shellWord, userInstallFolder } from '../../../system/index.ts';
import { installFolderOf, type InstallTarget, type Scope, type UserProject } from '../../wiring/target.ts';

export function targetOf(scope: Scope, project: UserProject): InstallTarget {
  const folder = installFolderOf(scope, project);
  const settingsPath = join(dirname(folder), scope === 'local' ? 'settings.local.json' : 'settings.json');
  return { agent: 'claude', scope, folder, settingsPath };
}

/** The folder of the user's settings, which holds the user's install. */
export function configFolder(env: Environment): string {
  return dirname(userInstallFolder(env));
}

export const MANAGED_FOLDERS = {
  linux: '/etc/claude-code',
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

/** Where an administrator puts the settings that override every user's. */
export function managedFolder(env: Environment): string {
  const { platform } = process;
  return (
    env.TRUTHGATE_MANAGED_DIR || MANAGED_FOLDERS[platform === 'darwin' || platform === 'win32' ? platform : 'linux']
  );
}

/** In the home folder, a project's settings file is the user's. */
export function isUserFolder({ env, projectFolder }: UserProject): boolean {
  return isSamePlace(join(projectFolder, '.claude'), configFolder(env));
}

export function disablePluginCommand(id: string): string {
  return `claude plugin disable ${shellWord(id)}`;
}
