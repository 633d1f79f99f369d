import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  asString,
  type Environment,
  nearestInstalledProject,
  parseJsonObject,
  programFolder,
  readIfPresent,
  shellWord,
  VERSION,
  withDrive,
} from '../system/index.ts';

/** Marks a folder as a copy of the hook. A build that runs in place has none. */
export const MANIFEST_FILE = 'installed.json';

/** The version of all that an install stores besides the config: its folder's layout, its wiring and its undo record. */
export const INSTALL_FORMAT = 2;

export const OLDEST_NODE = '20.19';

export interface Manifest {
  readonly format: number;
  /** The release that the programs are from. */
  readonly version: string;
  /** Whose copy it is. A user's copy, which a plugin's is too, does not let a project loosen it. */
  readonly owner: 'project' | 'user';
}

export function manifestFor(owner: Manifest['owner']): Manifest {
  return { format: INSTALL_FORMAT, version: VERSION, owner };
}

export function readManifest(folder: string): Manifest | undefined {
  const text = readIfPresent(join(folder, MANIFEST_FILE));
  if (text === undefined) return undefined;
  const { format, version, owner } = parseJsonObject(text.trim()) ?? {};
  return {
    format: typeof format === 'number' ? format : 1,
    version: asString(version) ?? '0.0.0',
    owner: owner === 'project' ? 'project' : 'user',
  };
}

/**
 * The nearest folder, from `start` upwards, that has an install folder of its own. Failing that, the project that
 * `hookFolder` is installed in, or else `start`.
 */
export function findProjectFolder(start: string, env: Environment, hookFolder?: string): string {
  const from = resolve(withDrive(start));
  const nearest = nearestInstalledProject(from, env);
  if (nearest !== undefined) return nearest;
  const isProjectCopy = hookFolder !== undefined && readManifest(hookFolder)?.owner === 'project';
  return isProjectCopy ? resolve(hookFolder, '..', '..') : from;
}

/**
 * Runs the command line of a copy of the hook, since most users have no `truthgate` on their PATH. Where that copy is
 * not installed, it runs the one beside this program.
 */
export function cliCommand(hookFolder = programFolder()): string {
  const installed = join(hookFolder, 'cli.cjs');
  return `node ${shellWord(existsSync(installed) ? installed : join(programFolder(), 'cli.cjs'))}`;
}
