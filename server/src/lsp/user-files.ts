// The files outside any project that decide what the hook does. They are polled, because an editor's watcher misses a
// file that is made together with its folder.
import { join } from 'node:path';
import { CONFIG_FILE, PERSONAL_CONFIG_FILE } from '../hook/index.ts';
import { WIRINGS } from '../hosts/index.ts';
import { PACK_FOLDERS } from '../packs/index.ts';
import { type Environment, homeFolder, stateFolder, userInstallFolder } from '../system/index.ts';

/** Each agent's settings for the user, which can install the hook and set its variables. */
export function userSettings(env: Environment): string[] {
  const home = { env, projectFolder: homeFolder(env) };
  return Object.values(WIRINGS).flatMap((wiring) => wiring.settingsPaths(home).user ?? []);
}

/** Those, the user's config, and the folders that hold the user's packs and pauses. */
export function userFiles(env: Environment): string[] {
  const own = [CONFIG_FILE, PERSONAL_CONFIG_FILE, ...PACK_FOLDERS.map((folder) => join('packs', folder))];
  return [...userSettings(env), ...own.map((name) => join(userInstallFolder(env), name)), stateFolder(env)];
}
