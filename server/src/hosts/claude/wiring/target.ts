import { dirname, join } from 'node:path';
import {
  type Environment,
  isSamePlace,
  projectInstallFolder,
  shellWord,
  userInstallFolder,
} from '../../../system/index.ts';

/** In the order in which Claude Code's settings override one another, weakest first. */
export const SCOPES = ['user', 'project', 'local'] as const;

export type Scope = (typeof SCOPES)[number];

/** A project, and the environment of the user who works in it. */
export interface UserProject {
  readonly env: Environment;
  readonly projectFolder: string;
}

/** The paths of one scope's install. `project` and `local` share a folder. */
export interface InstallTarget {
  readonly scope: Scope;
  readonly folder: string;
  readonly settingsPath: string;
}

export function targetOf(scope: Scope, { env, projectFolder }: UserProject): InstallTarget {
  if (scope === 'user') {
    return { scope, folder: userInstallFolder(env), settingsPath: join(configFolder(env), 'settings.json') };
  }
  const settingsFile = scope === 'local' ? 'settings.local.json' : 'settings.json';
  return {
    scope,
    folder: projectInstallFolder(projectFolder),
    settingsPath: join(projectFolder, '.claude', settingsFile),
  };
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
