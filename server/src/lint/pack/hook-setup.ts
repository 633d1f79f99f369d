import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { contextsInForce, hookEnvironment } from '../../hosts/index.ts';
import { packRoots } from '../../packs/index.ts';
import {
  type Environment,
  isSamePath,
  orUndefined,
  parseJsonObject,
  projectInstallFolder,
  userInstallFolder,
} from '../../system/index.ts';
import type { LintSource } from '../linter.ts';

/** How the hook is set up where a pack is. */
export interface HookSetup {
  /** The folder that holds the pack's own folder. */
  readonly root: string;
  readonly projectFolder: string;
  /** With the variables that the agent's settings give the hook. */
  readonly env: Environment;
  /** The pack is a project's, and a copy of the hook that runs there takes only what makes it stricter. */
  readonly restrictOnly: boolean;
  /** Of one of Truthgate's own packs: whether it is the source that a build compiles, or a copy to read. */
  readonly bundled: 'source' | 'copy' | undefined;
}

export function hookSetupOf({ path, env, projectFolder: openFolder }: LintSource): HookSetup {
  const root = dirname(dirname(path));
  // A project need not be the folder that is open.
  const owner = join(root, '..', '..', '..');
  const isIn = (install: string) => isSamePath(join(install, 'packs'), root);
  const isProjects = isIn(projectInstallFolder(owner)) && !isIn(userInstallFolder(env));
  const project = { env, projectFolder: isProjects ? owner : openFolder };
  const hookEnv = hookEnvironment(project);
  // A variable can name the project's folder, and the hook then takes it for the user's choice.
  const isFromProject = packRoots(hookEnv, project.projectFolder).some(
    (known) => known.owner === 'project' && isSamePath(known.path, root),
  );
  return {
    root,
    projectFolder: project.projectFolder,
    env: hookEnv,
    restrictOnly: isFromProject && contextsInForce(project).some(({ packs }) => packs.restrictOnly),
    bundled: bundledKindOf(root),
  };
}

function bundledKindOf(root: string): HookSetup['bundled'] {
  const manifest = orUndefined(() => readFileSync(join(root, '..', 'package.json'), 'utf8'));
  if (parseJsonObject(manifest ?? '')?.name !== 'truthgate') return undefined;
  return existsSync(join(root, '..', 'server')) ? 'source' : 'copy';
}
