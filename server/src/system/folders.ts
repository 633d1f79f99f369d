import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** Passed in, never read from `process`, so that tests and the editor can point at another home. */
export type Environment = Readonly<Partial<Record<string, string>>>;

export function homeFolder(env: Environment): string {
  return env.HOME || env.USERPROFILE || process.getBuiltinModule('node:os').homedir();
}

export function configHome(env: Environment): string {
  return env.XDG_CONFIG_HOME || join(homeFolder(env), '.config');
}

export function cacheFolder(env: Environment): string {
  return join(env.XDG_CACHE_HOME || join(homeFolder(env), '.cache'), 'truthgate');
}

export function stateFolder(env: Environment): string {
  return join(env.XDG_STATE_HOME || join(homeFolder(env), '.local', 'state'), 'truthgate');
}

export function claudeConfigFolder(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR || join(homeFolder(env), '.claude');
}

/** Where a project or local install keeps the hook, its config and its packs. */
export function projectInstallFolder(projectFolder: string): string {
  return join(projectFolder, '.claude', 'truthgate');
}

export function userInstallFolder(env: Environment): string {
  return join(claudeConfigFolder(env), 'truthgate');
}

/** Creates a folder that only the user can read, and returns its path. */
export function makePrivateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}
