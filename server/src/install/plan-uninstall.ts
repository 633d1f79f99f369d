import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cliCommand, CONFIG_FILE, INSTALL_FORMAT, PERSONAL_CONFIG_FILE, readManifest } from '../hook/index.ts';
import {
  hasHook,
  isUserFolder,
  readSettings,
  type Scope,
  targetOf,
  textWithoutHook,
  undoPath,
  type UserProject,
} from '../hosts/index.ts';
import { listOf, UserError } from '../system/index.ts';
import { DEFAULT_CONFIG_TEXT } from './config.ts';
import { holdsText, planOwnFilesRemoval } from './own-files.ts';
import { changeTo, type Plan } from './plan.ts';

/** Works out how to put back what was there before the install, and writes nothing. The user's own files stay. */
export function planUninstall(project: UserProject, scope: Scope): Plan {
  const target = targetOf(isUserFolder(project) ? 'user' : scope, project);
  if ((readManifest(target.folder)?.format ?? INSTALL_FORMAT) > INSTALL_FORMAT) {
    const remedy = `${cliCommand(target.folder)} hooks uninstall --scope ${target.scope}`;
    throw new UserError(
      `${target.folder} is from a newer Truthgate, and only that knows what to remove: \`${remedy}\``,
    );
  }
  const { settings, putBack } = textWithoutHook(readSettings(target));
  const changes = [
    ...changeTo(target.settingsPath, settings),
    ...changeTo(undoPath(target), undefined, { generated: true }),
  ];
  const notes = putBack.length > 0 ? [`The entries for ${listOf(putBack)} are put back.`] : [];

  // These two scopes run the hook from the same folder.
  const neighbour = target.scope === 'local' ? 'project' : 'local';
  if (target.scope !== 'user' && hasHook(readSettings(targetOf(neighbour, project)))) {
    const note = `The hook is still installed at ${neighbour} scope, so ${target.folder} stays.`;
    return { target, changes, notes: [...notes, note] };
  }

  const packs = join(target.folder, 'packs');
  const configPath = join(target.folder, CONFIG_FILE);
  const isDefaultConfig = holdsText(configPath, DEFAULT_CONFIG_TEXT);
  const kept = [...(isDefaultConfig ? [] : [configPath]), join(target.folder, PERSONAL_CONFIG_FILE)].filter(existsSync);
  if (existsSync(packs) && readdirSync(packs).length > 0) kept.push(packs);
  return {
    target,
    changes: [...changes, ...planOwnFilesRemoval(target.folder, isDefaultConfig ? [CONFIG_FILE] : [])],
    foldersToRemoveIfEmpty: [packs, target.folder, dirname(target.folder)],
    notes: kept.length > 0 ? [...notes, `Kept, as your own: ${listOf(kept)}.`] : notes,
  };
}
