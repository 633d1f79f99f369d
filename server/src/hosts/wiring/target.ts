import { join } from 'node:path';
import { cliCommand } from '../../hook/index.ts';
import { type Environment, projectInstallFolder, userInstallFolder } from '../../system/index.ts';
import { type AgentName, DEFAULT_AGENT } from '../names.ts';

/** In the order in which settings override one another, weakest first. */
export const SCOPES = ['user', 'project', 'local'] as const;

export type Scope = (typeof SCOPES)[number];

/** A project, and the environment of the user who works in it. */
export interface UserProject {
  readonly env: Environment;
  readonly projectFolder: string;
}

/** The paths of one agent's install at one scope. All agents share the folder, and so do `project` and `local`. */
export interface InstallTarget {
  readonly agent: AgentName;
  readonly scope: Scope;
  readonly folder: string;
  readonly settingsPath: string;
}

export function installFolderOf(scope: Scope, { env, projectFolder }: UserProject): string {
  return scope === 'user' ? userInstallFolder(env) : projectInstallFolder(projectFolder);
}

export function undoPath({ agent, scope, folder }: InstallTarget): string {
  const owner = agent === DEFAULT_AGENT ? [] : [agent];
  return join(folder, ['undo', ...owner, ...(scope === 'local' ? [scope] : []), 'json'].join('.'));
}

/** As it can be run: by the command line in `folder`, or else by this one. */
export function hooksCommand(
  action: 'install' | 'uninstall',
  scope: Scope,
  agents: readonly AgentName[] = [DEFAULT_AGENT],
  folder?: string,
): string {
  const flags = agents.every((agent) => agent === DEFAULT_AGENT) ? [] : agents.map((agent) => `--agent ${agent}`);
  return [cliCommand(folder), 'hooks', action, '--scope', scope, ...flags].join(' ');
}
