import { type HookHandler, loadContext, type LoadedContext, pausedUntil, readManifest } from '../hook/index.ts';
import { type Environment, userInstallFolder } from '../system/index.ts';
import { isOldCommandLine } from './command-line.ts';
import { type CopyState, copyState } from './programs.ts';
import {
  handlersOf,
  hasHook,
  merged,
  pluginIn,
  type ScopeSettings,
  settingsInForce,
  settingsOf,
} from './settings-in-force.ts';
import type { Scope, InstallContext, InstallTarget, UserProject } from './target.ts';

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
export function hookEnvironment(workspace: UserProject): Environment {
  const chosen = Object.entries(merged(settingsInForce(workspace), 'env')).filter(
    (entry): entry is [string, string] => HOOK_VARIABLE.test(entry[0]) && typeof entry[1] === 'string',
  );
  return { ...workspace.env, ...Object.fromEntries(chosen) };
}

/** What each copy of the hook that runs for a project judges by. With none installed, what an install would. */
export function contextsInForce(workspace: UserProject): [LoadedContext, ...LoadedContext[]] {
  const env = hookEnvironment(workspace);
  const [first, ...others] = new Set([
    ...settingsOf(workspace)
      .filter(hasHook)
      .map(({ folder }) => folder),
    ...(pluginIn(settingsInForce(workspace)) === undefined ? [] : [userInstallFolder(env)]),
  ]);
  const contextOf = (hookFolder?: string) => loadContext({ env, projectFolder: workspace.projectFolder, hookFolder });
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
