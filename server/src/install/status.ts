import { cliCommand, pausedUntil, readManifest } from '../hook/index.ts';
import {
  disablePluginCommand,
  hasHook,
  oldHandlersOf,
  pluginIn,
  type Scope,
  type ScopeSettings,
  settingsInForce,
  settingsOf,
  type UserProject,
} from '../hosts/index.ts';
import { type CopyState, copyState } from './own-files.ts';

export interface Install extends ScopeSettings {
  readonly state: CopyState;
  readonly version?: string;
}

/** The scopes whose settings run the hook, the id of our plugin if it is enabled, and any pause. It runs nothing. */
export function hookStatus(project: UserProject) {
  const withCopy = (settings: ScopeSettings): Install => ({
    ...settings,
    version: readManifest(settings.folder)?.version,
    state: copyState(settings.folder),
  });
  return {
    installs: settingsOf(project).filter(hasHook).map(withCopy),
    plugin: pluginIn(settingsInForce(project)),
    pausedUntil: pausedUntil(project.env, project.projectFolder),
  };
}

/** Each way in which the hook is installed, with the command that removes it. */
export function waysInstalled(installs: readonly Install[], plugin: string | undefined) {
  return [
    ...installs.map(({ scope }) => ({ how: `at ${scope} scope`, removal: hooksCommand('uninstall', scope) })),
    ...(plugin === undefined ? [] : [{ how: 'as a plugin', removal: disablePluginCommand(plugin) }]),
  ];
}

export function isWired(scope: Scope, project: UserProject): boolean {
  return settingsOf(project).some((settings) => settings.scope === scope && hasHook(settings));
}

/** Whether installing again would renew its programs or its entries. */
export function needsUpgrade(install: Install): boolean {
  return install.state === 'current' ? oldHandlersOf(install).length > 0 : install.state !== 'newer';
}

export function hooksCommand(action: 'install' | 'uninstall', scope: Scope): string {
  return `${cliCommand()} hooks ${action} --scope ${scope}`;
}
