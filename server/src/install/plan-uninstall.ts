import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONFIG_FILE, INSTALL_FORMAT, PERSONAL_CONFIG_FILE, readManifest } from '../hook/index.ts';
import {
  AGENT_LABELS,
  AGENT_NAMES,
  type AgentName,
  hooksCommand,
  installFolderOf,
  type InstallTarget,
  isUserFolder,
  namesHook,
  type Scope,
  SCOPES,
  targetOf,
  undoPath,
  type UserProject,
  WIRINGS,
} from '../hosts/index.ts';
import { isSamePath, isWithin, listOf, profileFolder, UserError } from '../system/index.ts';
import { isUntouchedConfig } from './config.ts';
import { planOwnFilesRemoval } from './own-files.ts';
import { planUnignoringSettings } from './personal-settings.ts';
import { changeTo, type Plan } from './plan.ts';
import { targetsOf } from './targets.ts';

/** Works out how to put back what was there before the install, and writes nothing. The user's own files stay. */
export function planUninstall(project: UserProject, given: Scope, agents?: readonly AgentName[]): Plan {
  const scope = isUserFolder(project) ? 'user' : given;
  const folder = installFolderOf(scope, project);
  if ((readManifest(folder)?.format ?? INSTALL_FORMAT) > INSTALL_FORMAT) {
    const remedy = hooksCommand('uninstall', scope, agents, folder);
    throw new UserError(`${folder} is from a newer Truthgate, and only that knows what to remove: \`${remedy}\``);
  }
  const targets = targetsOf(agents, scope, project);
  const texts = targets.map((target) => ({ target, ...WIRINGS[target.agent].withoutHook(target) }));
  const changes = texts.flatMap(({ target, settings }) => [
    ...changeTo(target.settingsPath, settings),
    ...(settings === undefined ? planUnignoringSettings(target) : []),
    ...changeTo(undoPath(target), undefined, { generated: true }),
  ]);
  const putBack = texts.flatMap((text) => text.putBack);
  const notes = putBack.length > 0 ? [`The entries for ${listOf(putBack)} are put back.`] : [];
  const emptied = targets
    .filter(({ settingsPath }) => changes.some(({ path }) => path === settingsPath))
    .flatMap((target) => foldersAround(target, project));

  const sharing = othersRunning(folder, targets, project);
  if (sharing.length > 0) {
    const where = sharing.map((other) => `at ${other.scope} scope for ${AGENT_LABELS[other.agent]}`);
    const note = `The hook is still installed ${listOf(where)}, so ${folder} stays.`;
    return { scope, targets, changes, foldersToRemoveIfEmpty: emptied, notes: [...notes, note] };
  }

  const packs = join(folder, 'packs');
  const configPath = join(folder, CONFIG_FILE);
  const isDefaultConfig = isUntouchedConfig(configPath);
  const kept = [...(isDefaultConfig ? [] : [configPath]), join(folder, PERSONAL_CONFIG_FILE)].filter(existsSync);
  if (existsSync(packs) && readdirSync(packs).length > 0) kept.push(packs);
  return {
    scope,
    targets,
    changes: [...changes, ...planOwnFilesRemoval(folder, isDefaultConfig ? [CONFIG_FILE] : [])],
    foldersToRemoveIfEmpty: [packs, folder, dirname(folder), ...emptied],
    notes: kept.length > 0 ? [...notes, `Kept, as your own: ${listOf(kept)}.`] : notes,
  };
}

/** Settings with a mistake count if they name the hook: they will run it again once they are repaired. */
function othersRunning(folder: string, removed: readonly InstallTarget[], project: UserProject): InstallTarget[] {
  return AGENT_NAMES.flatMap((agent) => SCOPES.flatMap((scope) => targetOf(agent, scope, project) ?? []))
    .filter((each) => each.folder === folder && !removed.some(({ settingsPath }) => settingsPath === each.settingsPath))
    .filter(({ settingsPath }) => namesHook(settingsPath));
}

/** The folders that an install may have made for a settings file, innermost first. One that a variable names must stay. */
function foldersAround({ scope, settingsPath }: InstallTarget, { env, projectFolder }: UserProject): string[] {
  const top = scope === 'user' ? profileFolder(env) : projectFolder;
  const isNamed = (folder: string) => Object.values(env).some((value) => value && isSamePath(value, folder));
  const folders: string[] = [];
  for (
    let folder = dirname(settingsPath);
    isWithin(top, dirname(folder)) && !isNamed(folder);
    folder = dirname(folder)
  ) {
    if (folder === dirname(folder)) break;
    folders.push(folder);
  }
  return folders;
}
