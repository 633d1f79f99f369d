import { loadContext, type LoadedContext, pausedUntil, readManifest } from '../hook/index.ts';
import {
  DEFAULT_HOST,
  handlersOf,
  hasHook,
  type HookHandler,
  type InstallTarget,
  isOldCommandLine,
  merged,
  pluginIn,
  type Scope,
  type ScopeSettings,
  settingsInForce,
  settingsOf,
  type UserProject,
} from '../hosts/index.ts';
import { type Environment, userInstallFolder } from '../system/index.ts';
import { type CopyState, copyState, type InstallContext } from './programs.ts';

export interface HookStatus {
  /** The scopes whose settings run the hook. */
  readonly installs: readonly Install[];
  /** The id of our Claude Code plugin, if it is enabled. */
  readonly plugin?: string;
  readonly pausedUntil?: Date;
}

export interface Install extends InstallTarget {
  readonly state: CopyState;
  readonly version?: string;
  readonly handlers: readonly HookHandler[];
}

const HOOK_VARIABLE = /^(?:TRUTHGATE_RULES|LLM_DARK_PATTERNS_\w+|LANG)$/;

/** Where the hook is installed for a project, and whether it is up to date. It only reads, and runs nothing. */
export function hookStatus(site: InstallContext): HookStatus {
  return {
    installs: settingsOf(site).flatMap((scope) => installIn(scope, site) ?? []),
    plugin: pluginIn(settingsInForce(site)),
    pausedUntil: pausedUntil(site.env, site.projectFolder),
  };
}

/**
 * The environment that Claude Code gives the hook, as far as the hook's verdicts depend on it. No other variable is
 * taken from the settings, because one such as NODE_OPTIONS would let a project run code in the doctor.
 */
export function hookEnvironment(project: UserProject): Environment {
  const chosen = Object.entries(merged(settingsInForce(project), 'env')).filter(
    (entry): entry is [string, string] => HOOK_VARIABLE.test(entry[0]) && typeof entry[1] === 'string',
  );
  return { ...project.env, ...Object.fromEntries(chosen) };
}

/** The config and packs of each copy of the hook that runs for a project. With none installed, those of a new install. */
export function contextsInForce(project: UserProject): [LoadedContext, ...LoadedContext[]] {
  const env = hookEnvironment(project);
  const [first, ...others] = new Set([
    ...settingsOf(project)
      .filter(hasHook)
      .map(({ folder }) => folder),
    ...(pluginIn(settingsInForce(project)) === undefined ? [] : [userInstallFolder(env)]),
  ]);
  const contextOf = (hookFolder?: string) =>
    loadContext({ host: DEFAULT_HOST, env, projectFolder: project.projectFolder, hookFolder });
  return [contextOf(first), ...others.map(contextOf)];
}

export function isWired(scope: Scope, site: InstallContext): boolean {
  return settingsOf(site).some((settings) => settings.scope === scope && hasHook(settings));
}

/** Whether installing again would renew its programs or its entries. */
export function needsUpgrade(install: Install): boolean {
  const { state, handlers } = install;
  if (state === 'current') return handlers.some(({ command }) => isOldCommandLine(command, install));
  return state !== 'newer';
}

function installIn(settings: ScopeSettings, { programFolder }: InstallContext): Install | undefined {
  const { scope, folder, settingsPath } = settings;
  const handlers = handlersOf(settings);
  if (handlers.length === 0) return undefined;
  const version = readManifest(folder)?.version;
  return { scope, folder, settingsPath, handlers, version, state: copyState(folder, programFolder) };
}
