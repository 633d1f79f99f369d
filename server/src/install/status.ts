import { loadContext, type LoadedContext } from '../hook/context.ts';
import { type Handler, ourHandlersIn } from '../hook/handlers.ts';
import { readManifest } from '../hook/installation.ts';
import { pausedUntil } from '../hook/pause.ts';
import { messageOf } from '../system/errors.ts';
import { type Environment, userInstallFolder } from '../system/folders.ts';
import type { JsonFile } from '../system/json-file.ts';
import { asObject, type JsonObject } from '../system/json.ts';
import { isOldCommandLine } from './command-line.ts';
import { type CopyState, copyState } from './programs.ts';
import { readSettings } from './settings.ts';
import { isUserFolder, type Scope, SCOPES, type Site, type Target, targetOf, type Workspace } from './target.ts';

export interface HookStatus {
  /** The scopes whose settings run the hook. */
  readonly installs: readonly Install[];
  /** The id of our Claude Code plugin, if it is enabled. */
  readonly plugin?: string;
  readonly pausedUntil?: Date;
}

export interface Install extends Target {
  readonly state: CopyState;
  readonly version?: string;
  readonly handlers: readonly Handler[];
}

/** One scope's settings. A file that Claude Code would discard has a `mistake` in place of its content. */
export interface ScopeSettings extends Target {
  readonly file?: JsonFile;
  readonly mistake?: string;
}

const HOOK_VARIABLE = /^(?:TRUTHGATE_RULES|LLM_DARK_PATTERNS_\w+|LANG)$/;

/** Where the hook is installed for a project, and whether it is up to date. It only reads, and runs nothing. */
export function hookStatus(site: Site): HookStatus {
  const settings = settingsOf(site);
  return {
    installs: settings.flatMap((scope) => installIn(scope, site) ?? []),
    plugin: pluginIn(settings),
    pausedUntil: pausedUntil(site.env, site.projectFolder),
  };
}

/** Weakest first. */
export function settingsOf(workspace: Workspace): ScopeSettings[] {
  return SCOPES.filter((scope) => scope !== 'project' || !isUserFolder(workspace)).map((scope) => {
    const target = targetOf(scope, workspace);
    try {
      return { ...target, file: readSettings(target.settingsPath) };
    } catch (error) {
      return { ...target, mistake: messageOf(error) };
    }
  });
}

/**
 * The environment that Claude Code gives the hook, as far as the hook's verdicts depend on it. No other variable is
 * taken from the settings, because one such as NODE_OPTIONS would let a project run code in the doctor.
 */
export function hookEnvironment(workspace: Workspace): Environment {
  const chosen = Object.entries(merged(settingsOf(workspace), 'env')).filter(
    (entry): entry is [string, string] => HOOK_VARIABLE.test(entry[0]) && typeof entry[1] === 'string',
  );
  return { ...workspace.env, ...Object.fromEntries(chosen) };
}

/** What each copy of the hook that runs for a project judges by. With none installed, what an install would. */
export function contextsInForce(workspace: Workspace): [LoadedContext, ...LoadedContext[]] {
  const settings = settingsOf(workspace);
  const env = hookEnvironment(workspace);
  const [first, ...others] = new Set([
    ...settings.filter((scope) => handlersOf(scope).length > 0).map(({ folder }) => folder),
    ...(pluginIn(settings) === undefined ? [] : [userInstallFolder(env)]),
  ]);
  const contextOf = (hookFolder?: string) => loadContext({ env, projectFolder: workspace.projectFolder, hookFolder });
  return [contextOf(first), ...others.map(contextOf)];
}

export function isWired(scope: Scope, site: Site): boolean {
  return settingsOf(site).some((settings) => settings.scope === scope && handlersOf(settings).length > 0);
}

/** Whether installing again would renew its programs or its entries. */
export function needsUpgrade(install: Install): boolean {
  const { state, handlers } = install;
  if (state === 'current') return handlers.some(({ command }) => isOldCommandLine(command, install));
  return state !== 'newer';
}

function pluginIn(settings: readonly ScopeSettings[]): string | undefined {
  const plugins = merged(settings, 'enabledPlugins');
  return Object.keys(plugins).find((id) => id.startsWith('truthgate@') && plugins[id] === true);
}

/** A setting that is an object, as Claude Code merges it over the scopes. */
function merged(settings: readonly ScopeSettings[], key: string): JsonObject {
  return Object.fromEntries(settings.flatMap(({ file }) => Object.entries(asObject(file?.value[key]))));
}

function installIn(settings: ScopeSettings, { programFolder }: Site): Install | undefined {
  const { scope, folder, settingsPath } = settings;
  const handlers = handlersOf(settings);
  if (handlers.length === 0) return undefined;
  const version = readManifest(folder)?.version;
  return { scope, folder, settingsPath, handlers, version, state: copyState(folder, programFolder) };
}

function handlersOf({ file }: ScopeSettings): Handler[] {
  return ourHandlersIn(file?.text ?? '');
}
