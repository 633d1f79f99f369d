import { join } from 'node:path';
import { cliCommand } from '../hook/index.ts';
import {
  claudeConfigFolder,
  type Environment,
  isSamePlace,
  projectInstallFolder,
  shellWord,
  userInstallFolder,
} from '../system/index.ts';

/** In the order in which Claude Code's settings override one another, weakest first. */
export const SCOPES = ['user', 'project', 'local'] as const;

export type Scope = (typeof SCOPES)[number];

/** One user's view of one project. */
export interface UserProject {
  readonly env: Environment;
  readonly projectFolder: string;
}

/** Where the installer works, and what it works from. */
export interface InstallContext extends UserProject {
  /** Holds the programs to install: `dist/` in a checkout, a package or the extension, or an installed copy. */
  readonly programFolder: string;
}

/** The places that one scope's install touches. `project` and `local` share a folder. */
export interface InstallTarget {
  readonly scope: Scope;
  readonly folder: string;
  readonly settingsPath: string;
}

export function targetOf(scope: Scope, { env, projectFolder }: UserProject): InstallTarget {
  if (scope === 'user') {
    return { scope, folder: userInstallFolder(env), settingsPath: join(claudeConfigFolder(env), 'settings.json') };
  }
  const settingsFile = scope === 'local' ? 'settings.local.json' : 'settings.json';
  return {
    scope,
    folder: projectInstallFolder(projectFolder),
    settingsPath: join(projectFolder, '.claude', settingsFile),
  };
}

/** The other scope that runs the hook from the same folder. */
export function neighbourOf(scope: Scope): Scope | undefined {
  return ({ project: 'local', local: 'project', user: undefined } as const)[scope];
}

/** In the home folder, a project's settings file is the user's. */
export function isUserFolder({ env, projectFolder }: UserProject): boolean {
  return isSamePlace(join(projectFolder, '.claude'), claudeConfigFolder(env));
}

export function disablePluginCommand(id: string): string {
  return `claude plugin disable ${shellWord(id)}`;
}

export function hooksCommand(site: InstallContext, action: 'install' | 'uninstall', scope: Scope): string {
  return `${cliCommand(site.programFolder)} hooks ${action} --scope ${scope}`;
}
