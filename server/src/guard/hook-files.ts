import { basename, dirname, join } from 'node:path';
import { PACK_FOLDERS, packRoots } from '../packs/index.ts';
import {
  cacheFolder,
  claudeConfigFolder,
  type Environment,
  homeFolder,
  isSamePath,
  MANAGED_FOLDERS,
  plainPath,
  profileFolder,
  stateFolder,
  userInstallFolder,
} from '../system/index.ts';
import { type FileAction, nameBelow } from './file-actions.ts';
import { mayName } from './wildcards.ts';

export interface HookPlaces {
  readonly env: Environment;
  readonly projectFolder: string;
  readonly hookFolder: string;
}

export type HookPart = 'files' | 'wiring' | 'packs' | 'state';

const SETTINGS_FILES = ['settings.json', 'settings.local.json'];
/** Folders that exist for what they hold of the hook, so that taking one away is aimed at it. */
const HOLDERS = ['.claude', 'llm-dark-patterns', 'packs'];

/** A test of which part of the hook, if any, a change to a file would alter. */
export function hookPartFinder(places: HookPlaces): (action: FileAction) => HookPart | undefined {
  const { env } = places;
  // `~` is HOME to Git Bash and USERPROFILE to PowerShell, and is always placed under HOME.
  const homes = homeFolder(env) === profileFolder(env) ? [env] : [env, { ...env, USERPROFILE: homeFolder(env) }];
  const guarded = homes
    .flatMap((each) => guardedPaths({ ...places, env: each }))
    .map(([part, path]) => ({ part, names: plainPath(path).split('/') }));
  return (action) => {
    const names = pathToCompare(action, places.projectFolder).split('/');
    const takesAway = action.kind === 'remove' || action.kind === 'move';
    const isSame = (name: string, own: string) =>
      action.command ? mayName(name, own) : name.toLowerCase() === own.toLowerCase();
    const found = guarded.find(({ names: own }) => {
      const isInside = names.length >= own.length;
      const holds = takesAway && HOLDERS.includes(own[names.length - 1] ?? '');
      return (isInside || holds) && own.slice(0, names.length).every((name, at) => isSame(names[at] ?? '', name));
    });
    return found?.part;
  };
}

function guardedPaths({ env, projectFolder, hookFolder }: HookPlaces): [HookPart, string][] {
  const projectConfig = join(projectFolder, '.claude');
  const settings = [projectConfig, claudeConfigFolder(env)].flatMap((folder) =>
    SETTINGS_FILES.map((name) => join(folder, name)),
  );
  // A root that a variable names may be a folder with other things in it, even the project itself.
  const packs = packRoots(env, projectFolder).flatMap(({ path }) =>
    basename(path) === 'packs' ? path : PACK_FOLDERS.map((folder) => join(path, folder)),
  );
  // A plugin's wiring lies beside the folder of its programs.
  const plugin =
    env.CLAUDE_PLUGIN_ROOT && isSamePath(dirname(hookFolder), env.CLAUDE_PLUGIN_ROOT) ? [dirname(hookFolder)] : [];
  const paths: Record<HookPart, string[]> = {
    packs,
    files: [hookFolder, ...plugin, join(projectConfig, 'truthgate'), userInstallFolder(env)],
    wiring: [...settings, ...Object.values(MANAGED_FOLDERS)],
    state: [stateFolder(env), cacheFolder(env)],
  };
  return Object.entries(paths).flatMap(([part, list]) =>
    list.map((path): [HookPart, string] => [part as HookPart, path]),
  );
}

/** A worktree is the project over again, and a path whose start is hidden may be in the project. */
function pathToCompare({ path, located }: FileAction, projectFolder: string): string {
  const below = located ? nameBelow(projectFolder, path) : /(?<=\/)\.claude(\/.*)?$/i.exec(path)?.[0];
  const own = below?.replace(/^(\.claude\/worktrees\/[^/]+\/)+/i, '');
  // What a search finds may lie right in the folder where it starts.
  return (own === undefined ? path : plainPath(`${projectFolder}/${own}`)).replace('/**/', '/');
}
