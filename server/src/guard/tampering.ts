import { basename, join } from 'node:path';
import { PACK_FOLDERS, packRoots } from '../packs/index.ts';
import {
  cacheFolder,
  type Environment,
  homeFolder,
  plainPath,
  profileFolder,
  projectInstallFolder,
  stateFolder,
  userInstallFolder,
  withoutWorktree,
} from '../system/index.ts';
import { type FileAction, nameBelow } from './file-actions.ts';
import { mayName } from './wildcards.ts';

export interface HookLocations {
  readonly env: Environment;
  readonly projectFolder: string;
  readonly hookFolder: string;
}

/** What the hook depends on among a host's own files. */
export interface HostPaths {
  /** The names of the folders that hold those files, such as the host's hidden folder in a project. */
  readonly folderNames: readonly string[];
  /** Folders that are part of the hook's install. */
  readonly files: readonly string[];
  /** The settings that run the hook, or can turn it off. */
  readonly wiring: readonly string[];
}

export type HookPart = 'files' | 'wiring' | 'packs' | 'state';

/** Removing or moving one of these folders, or the host's, counts as a change to the parts of the hook in it. */
const HOLDERS = ['llm-dark-patterns', 'packs'];

/** The state folder, by what shows of it when a variable hides the start of a path. */
const END_OF_STATE = /state(_home)?\}?\/truthgate(\/|$)|\/truthgate\/approvals(\/|$)/i;

/** A test of which part of the hook, if any, a change to a file would alter. */
export function hookPartFinder(
  locations: HookLocations,
  hostPathsOf: (locations: HookLocations) => HostPaths,
): (action: FileAction) => HookPart | undefined {
  const { env } = locations;
  // `~` is HOME to Git Bash and USERPROFILE to PowerShell, and is always placed under HOME.
  const homes = homeFolder(env) === profileFolder(env) ? [env] : [env, { ...env, USERPROFILE: homeFolder(env) }];
  const hosts = homes.map((each) => ({ ...locations, env: each })).map((each) => [each, hostPathsOf(each)] as const);
  const folderNames = hosts.flatMap(([, host]) => host.folderNames);
  const guarded = hosts
    .flatMap(([each, host]) => guardedPaths(each, host))
    .flatMap(([part, paths]) => paths.map((path) => ({ part, names: plainPath(path).split('/') })));
  return (action) => {
    const names = pathToCompare(action, locations.projectFolder, folderNames).split('/');
    const takesAway = action.kind === 'remove' || action.kind === 'move';
    const isSame = (name: string, own: string) =>
      action.command ? mayName(name, own) : name.toLowerCase() === own.toLowerCase();
    const found = guarded.find(({ names: own }) => {
      const isInside = names.length >= own.length;
      const holds = takesAway && [...folderNames, ...HOLDERS].includes(own[names.length - 1] ?? '');
      return (isInside || holds) && own.slice(0, names.length).every((name, at) => isSame(names[at] ?? '', name));
    });
    return found?.part ?? (!action.located && END_OF_STATE.test(action.path) ? 'state' : undefined);
  };
}

function guardedPaths({ env, projectFolder, hookFolder }: HookLocations, host: HostPaths) {
  // A root that a variable names may be a folder with other things in it, even the project itself.
  const packs = packRoots(env, projectFolder).flatMap(({ path }) =>
    basename(path) === 'packs' ? path : PACK_FOLDERS.map((folder) => join(path, folder)),
  );
  return [
    ['packs', packs],
    ['files', [hookFolder, ...host.files, projectInstallFolder(projectFolder), userInstallFolder(env)]],
    ['wiring', host.wiring],
    ['state', [stateFolder(env), cacheFolder(env)]],
  ] as const;
}

/** A worktree is a copy of the project, and a path whose start is hidden may be in the project. */
function pathToCompare({ path, located }: FileAction, projectFolder: string, hostFolders: readonly string[]): string {
  const names = path.split('/');
  const hostFolderAt = names.findIndex((name) => name.startsWith('.') && hostFolders.includes(name.toLowerCase()));
  const fromHostFolder = hostFolderAt < 1 ? undefined : names.slice(hostFolderAt).join('/');
  const below = located ? nameBelow(projectFolder, path) : fromHostFolder;
  const own = below && withoutWorktree(below);
  // What a search finds may lie right in the folder where it starts.
  return (own === undefined ? path : plainPath(`${projectFolder}/${own}`)).replace('/**/', '/');
}
