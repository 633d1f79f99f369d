import { loadPacks } from '../packs/index.ts';
import {
  type Environment,
  isSamePath,
  LIMITS,
  projectInstallFolder,
  sleep,
  userInstallFolder,
} from '../system/index.ts';
import { type ConfigFolders, loadConfig } from './config-file.ts';
import { type Decision, withNotices } from './decision.ts';
import { readManifest } from './installation.ts';
import type { HookContext, Host } from './rule.ts';

export interface ContextOptions {
  readonly host: Host;
  readonly env: Environment;
  readonly projectFolder: string;
  /** The copy of the hook whose config applies. By default the project's, or else the user's. */
  readonly hookFolder?: string;
  /** Packs as they are in an editor, by path. */
  readonly unsaved?: ReadonlyMap<string, string>;
}

export interface LoadedContext extends HookContext {
  readonly configFaults: readonly string[];
}

const FAULTS_SHOWN = 3;

/** The config and the packs that are in force for a project. Packs are read only when a rule asks for them. */
export function loadContext({ host, env, projectFolder, unsaved, ...options }: ContextOptions): LoadedContext {
  const hookFolder = options.hookFolder ?? defaultHookFolder(env, projectFolder);
  const folders = configFolders(env, projectFolder, hookFolder);
  const configFaults: string[] = [];
  const config = loadConfig(folders, env, configFaults);
  const restrictOnly = folders.restricting !== undefined;
  return {
    host,
    config,
    configFaults,
    packs: loadPacks({ env, projectFolder, restrictOnly, unsaved, allow: config.allow, guard: config.guard }),
    env,
    projectFolder,
    hookFolder,
    openTranscript: (event) => host.openTranscript(event, env),
    readsDisk: true,
    lookLimitMs: LIMITS.lookMs,
    sleep,
  };
}

/** Adds what is wrong with the config, and with the packs that the decision used, to its notices. */
export function withFaults(decision: Decision, context: LoadedContext): Decision {
  const faults = faultsOf(context);
  if (faults.length === 0) return decision;
  const more = faults.length > FAULTS_SHOWN ? [`And ${faults.length - FAULTS_SHOWN} more.`] : [];
  return withNotices(decision, [...faults.slice(0, FAULTS_SHOWN), ...more]);
}

export function faultsOf({ configFaults, packs }: LoadedContext): string[] {
  return [...configFaults, ...packs.faults];
}

function defaultHookFolder(env: Environment, projectFolder: string): string {
  const projectCopy = projectInstallFolder(projectFolder);
  const userCopy = userInstallFolder(env);
  return readManifest(projectCopy) === undefined && readManifest(userCopy) !== undefined ? userCopy : projectCopy;
}

function configFolders(env: Environment, projectFolder: string, hookFolder: string): ConfigFolders {
  const owner = isSamePath(hookFolder, userInstallFolder(env)) ? 'user' : readManifest(hookFolder)?.owner;
  if (owner === 'user') return { trusted: userInstallFolder(env), restricting: projectInstallFolder(projectFolder) };
  return { trusted: owner === 'project' ? hookFolder : projectInstallFolder(projectFolder) };
}
