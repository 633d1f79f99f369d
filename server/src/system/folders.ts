import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from './errors.ts';
import { withDrive } from './paths.ts';

/** Passed in, never read from `process`, so that tests and the editor can point at another home. */
export type Environment = Readonly<Partial<Record<string, string>>>;

/** What a shell takes `~` for. */
export function homeFolder(env: Environment): string {
  return withDrive(env.HOME || env.USERPROFILE || process.getBuiltinModule('node:os').homedir());
}

/** The home that an agent, an editor and Git Bash agree on. On Windows, HOME may be set for Git Bash alone. */
export function profileFolder(env: Environment): string {
  return (process.platform === 'win32' && env.USERPROFILE) || homeFolder(env);
}

export function configHome(env: Environment): string {
  return env.XDG_CONFIG_HOME || join(homeFolder(env), '.config');
}

export function cacheFolder(env: Environment): string {
  return join(env.XDG_CACHE_HOME || join(profileFolder(env), '.cache'), 'truthgate');
}

export function stateFolder(env: Environment): string {
  if (env.XDG_STATE_HOME) return join(env.XDG_STATE_HOME, 'truthgate');
  const under = (home: string) => join(home, '.local', 'state', 'truthgate');
  const [inHome, inProfile] = [under(homeFolder(env)), under(profileFolder(env))];
  // A block log that is already under HOME stays in use.
  return inHome === inProfile || existsSync(inHome) ? inHome : inProfile;
}

/** Creates a folder that only the user can read, and returns its path. */
export function makePrivateFolder(path: string): string {
  makeFolder(path, 0o700);
  return path;
}

/** Creates a folder and those above it. Node's own `recursive` reports a read-only disk as "no such file". */
export function makeFolder(path: string, mode?: number): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path), mode);
  try {
    mkdirSync(path, mode);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
}

/** The folder of the running program and its data. For the source, which the tests run, that is dist/. */
export function programFolder(): string {
  const file = import.meta.filename;
  return file.endsWith('.ts') ? join(file, '..', '..', '..', '..', 'dist') : dirname(file);
}
