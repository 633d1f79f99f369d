// The settings files that Claude Code reads, which depend on the folder where it starts.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { RuleName } from '../../../hook/index.ts';
import {
  asObject,
  type Environment,
  isSamePlace,
  type JsonFile,
  type JsonObject,
  listFolder,
  messageOf,
  profileFolder,
  readJsonFile,
  realPlace,
} from '../../../system/index.ts';
import { type HookHandler, originalsIn, ourHandlersIn } from '../../wiring/handlers.ts';
import { repositoryAt } from '../../wiring/repository.ts';
import { type InstallTarget, type Scope, SCOPES, type UserProject } from '../../wiring/target.ts';
import { isOldCommandLine } from './command-line.ts';
import { isUserFolder, managedFolder, targetOf } from './target.ts';

/** A file that Claude Code cannot use has a `mistake` in place of its content, and one that is not there has neither. */
export interface SettingsFile {
  readonly scope: Scope | 'managed';
  readonly settingsPath: string;
  readonly file?: JsonFile;
  readonly mistake?: string;
  /** The entries that run our hook. */
  readonly handlers: readonly HookHandler[];
  /** The rules whose Bash originals it runs. */
  readonly originals: readonly RuleName[];
}

export type ScopeSettings = SettingsFile & InstallTarget;
type SettingsPlace = Pick<SettingsFile, 'scope' | 'settingsPath'>;

/** All that a Claude Code started in `projectFolder` reads, weakest first. */
export function settingsInForce(start: UserProject): SettingsFile[] {
  const root = localSettingsRoot(start.projectFolder, start.env);
  const isElsewhere = root !== undefined && !isSamePlace(root, start.projectFolder);
  return [
    ...settingsOf(start),
    ...(isElsewhere ? [withContent(targetOf('local', { ...start, projectFolder: root }))] : []),
    ...managedPaths(start.env).map((settingsPath) => withContent({ scope: 'managed' as const, settingsPath })),
  ];
}

/** The files that an install for this project may be in, weakest first. */
export function settingsOf(project: UserProject): ScopeSettings[] {
  const scopes = SCOPES.filter((scope) => scope !== 'project' || !isUserFolder(project));
  return scopes.map((scope) => withContent(targetOf(scope, project)));
}

export function hasHook({ handlers }: SettingsFile): boolean {
  return handlers.length > 0;
}

/** Whether these settings run the hook, by an entry or as a plugin. */
export function runsHook(settings: readonly SettingsFile[]): boolean {
  return settings.some(hasHook) || pluginIn(settings) !== undefined;
}

/** The entries that are as version 1.0.0 wrote them. */
export function oldHandlersOf(target: InstallTarget): HookHandler[] {
  return target.agent === 'claude'
    ? withContent(target).handlers.filter(({ command }) => isOldCommandLine(command, target))
    : [];
}

export function isManaged({ scope }: SettingsFile): boolean {
  return scope === 'managed';
}

/** The id of our Claude Code plugin, if these settings enable it. */
export function pluginIn(settings: readonly SettingsFile[]): string | undefined {
  const plugins = merged(settings, 'enabledPlugins');
  return Object.keys(plugins).find((id) => id.startsWith('truthgate@') && plugins[id] === true);
}

/** A setting that is an object, as Claude Code merges it over the files. */
export function merged(settings: readonly SettingsFile[], key: string): JsonObject {
  return Object.fromEntries(settings.flatMap(({ file }) => Object.entries(asObject(file?.value[key]))));
}

function managedPaths(env: Environment): string[] {
  const parts = join(managedFolder(env), 'managed-settings.d');
  const names = listFolder(parts)
    .map(({ name }) => name)
    .filter((name) => name.endsWith('.json') && !name.startsWith('.'));
  return [join(managedFolder(env), 'managed-settings.json'), ...names.sort().map((name) => join(parts, name))];
}

/** Throws a UserError for a file that Claude Code would discard. */
export function readSettings<Place extends SettingsPlace>(place: Place): Place & SettingsFile {
  const file = existsSync(place.settingsPath) ? readJsonFile(place.settingsPath) : undefined;
  return { ...place, file, handlers: ourHandlersIn(file?.text ?? ''), originals: originalsIn(file?.text ?? '') };
}

export function withContent<Place extends SettingsPlace>(place: Place): Place & SettingsFile {
  try {
    return readSettings(place);
  } catch (error) {
    return { ...place, handlers: [], originals: [], mistake: messageOf(error) };
  }
}

/**
 * The folder whose `settings.local.json` Claude Code reads from anywhere in a git repository and its worktrees. There
 * is none on Windows, or if the repository is bare, is the home folder or belongs to another user.
 */
export function localSettingsRoot(start: string, env: Environment): string | undefined {
  const root = process.platform === 'win32' ? undefined : repositoryAt(realPlace(start));
  if (root === undefined || !statsOf(root, '.git') || isSamePlace(root, profileFolder(env))) return undefined;
  const owners = ['.', '.git', '.claude'].flatMap((name) => statsOf(root, name)?.uid ?? []);
  return owners.every((owner) => owner === process.getuid?.()) ? root : undefined;
}

function statsOf(folder: string, name: string) {
  return existsSync(join(folder, name)) ? statSync(join(folder, name)) : undefined;
}
