import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  cliCommand,
  INSTALL_FORMAT,
  loadContext,
  type LoadedContext,
  pausedUntil,
  readManifest,
} from '../hook/index.ts';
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
import { type Environment, programFolder, UserError, userInstallFolder, VERSION } from '../system/index.ts';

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

/** How an installed copy compares with the one that is running. It is `missing` if any of its programs is. */
export type CopyState = 'missing' | 'outdated' | 'current' | 'newer';

const HOOK_VARIABLE = /^(?:TRUTHGATE_RULES|LLM_DARK_PATTERNS_\w+|LANG)$/;

/** What an install copies, the entry last so that it never runs without its engine. */
export const PROGRAM_FILES = ['NOTICES.txt', 'packs.data', 'cli.cjs', 'hook-engine.cjs', 'hook.cjs'];

/** Versions up to 1.1.0 also copied these. An upgrade and an uninstall delete them. */
export const RETIRED_FILES = ['hook-tools.cjs'];

/** Where the hook is installed for a project, and whether it is up to date. It only reads, and runs nothing. */
export function hookStatus(project: UserProject): HookStatus {
  return {
    installs: settingsOf(project).flatMap((scope) => installIn(scope) ?? []),
    plugin: pluginIn(settingsInForce(project)),
    pausedUntil: pausedUntil(project.env, project.projectFolder),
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

export function isWired(scope: Scope, project: UserProject): boolean {
  return settingsOf(project).some((settings) => settings.scope === scope && hasHook(settings));
}

/** Whether installing again would renew its programs or its entries. */
export function needsUpgrade(install: Install): boolean {
  const { state, handlers } = install;
  if (state === 'current') return handlers.some(({ command }) => isOldCommandLine(command, install));
  return state !== 'newer';
}

function installIn(settings: ScopeSettings): Install | undefined {
  const { scope, folder, settingsPath } = settings;
  const handlers = handlersOf(settings);
  if (handlers.length === 0) return undefined;
  const version = readManifest(folder)?.version;
  return { scope, folder, settingsPath, handlers, version, state: copyState(folder) };
}

export function copyState(folder: string): CopyState {
  const { format = INSTALL_FORMAT, version = '0' } = readManifest(folder) ?? {};
  if (format > INSTALL_FORMAT || isOlder(VERSION, version)) return 'newer';
  if (!PROGRAM_FILES.every((name) => existsSync(join(folder, name)))) return 'missing';
  const isSame = (name: string) => isSameProgram(readIfPresent(join(folder, name)), readProgram(name));
  return version === VERSION && PROGRAM_FILES.every(isSame) ? 'current' : 'outdated';
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

export function readProgram(name: string): string {
  const path = join(programFolder(), name);
  const text = readIfPresent(path);
  if (text === undefined) throw new UserError(`${path} is missing. Install Truthgate again.`);
  return text;
}

/** Git may have changed the line breaks on checkout. */
export function isSameProgram(installed: string | undefined, ours: string): boolean {
  return installed === ours || installed?.replaceAll('\r\n', '\n') === ours.replaceAll('\r\n', '\n');
}

export function readIfPresent(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

export function hooksCommand(action: 'install' | 'uninstall', scope: Scope): string {
  return `${cliCommand()} hooks ${action} --scope ${scope}`;
}
