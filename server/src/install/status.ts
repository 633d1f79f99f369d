import { pausedUntil, readManifest } from '../hook/index.ts';
import {
  type InstallTarget,
  pluginIn,
  type Scope,
  settingsInForce,
  type UserProject,
  wiredTargets,
} from '../hosts/index.ts';
import { type CopyState, copyState } from './own-files.ts';

export interface Install extends InstallTarget {
  readonly state: CopyState;
  readonly version?: string;
}

/** The agents and scopes whose settings run the hook, the id of our plugin if it is enabled, and any pause. It runs nothing. */
export function hookStatus(project: UserProject) {
  const targets = wiredTargets(project);
  const folders = new Set(targets.map(({ folder }) => folder));
  const copies = new Map(
    Array.from(folders, (folder) => [folder, { version: readManifest(folder)?.version, state: copyState(folder) }]),
  );
  return {
    installs: targets.map((target): Install => ({ ...target, state: 'missing', ...copies.get(target.folder) })),
    plugin: pluginIn(settingsInForce(project)),
    pausedUntil: pausedUntil(project.env, project.projectFolder),
  };
}

/** For any agent. */
export function isWired(scope: Scope, project: UserProject): boolean {
  return wiredTargets(project).some((target) => target.scope === scope);
}
