import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  cliCommand,
  CONFIG_FILE,
  INSTALL_FORMAT,
  MANIFEST_FILE,
  PERSONAL_CONFIG_FILE,
  readManifest,
} from '../hook/index.ts';
import {
  type InstallTarget,
  isUserFolder,
  neighbourOf,
  originalsIn,
  ourHandlersIn,
  readSettings,
  readUndo,
  restoreOriginals,
  type Scope,
  targetOf,
  undoPath,
  unwire,
  type UserProject,
} from '../hosts/index.ts';
import { listOf, UserError } from '../system/index.ts';
import { DEFAULT_CONFIG_TEXT } from './config.ts';
import { changeTo, type Plan, planIgnoreFileRemoval, type PlannedChange } from './plan.ts';
import { isSameProgram, PROGRAM_FILES, readIfPresent, RETIRED_FILES } from './status.ts';

/** Works out how to put back what was there before the install, and writes nothing. The user's own files stay. */
export function planUninstall(project: UserProject, scope: Scope): Plan {
  const target = targetOf(isUserFolder(project) ? 'user' : scope, project);
  if ((readManifest(target.folder)?.format ?? INSTALL_FORMAT) > INSTALL_FORMAT) {
    const remedy = `${cliCommand(target.folder)} hooks uninstall --scope ${target.scope}`;
    throw new UserError(
      `${target.folder} is from a newer Truthgate, and only that knows what to remove: \`${remedy}\``,
    );
  }
  const settings = planSettings(target);
  const undo = changeTo(undoPath(target), undefined, { generated: true });
  const neighbour = neighbourOf(target.scope);
  const plan = { target, foldersToCreate: [], foldersToRemoveIfEmpty: [] };

  if (neighbour && ourHandlersIn(readSettings(targetOf(neighbour, project).settingsPath)?.text ?? '').length > 0) {
    const note = `The hook is still installed at ${neighbour} scope, so ${target.folder} stays.`;
    return { ...plan, changes: [...settings.changes, ...undo], notes: [...settings.notes, note] };
  }

  const packs = join(target.folder, 'packs');
  const configPath = join(target.folder, CONFIG_FILE);
  const isDefaultConfig = isSameProgram(readIfPresent(configPath), DEFAULT_CONFIG_TEXT);
  const kept = [...(isDefaultConfig ? [] : [configPath]), join(target.folder, PERSONAL_CONFIG_FILE)].filter(existsSync);
  if (existsSync(packs) && readdirSync(packs).length > 0) kept.push(packs);
  const ourFiles = [
    ...PROGRAM_FILES.toReversed(),
    ...RETIRED_FILES,
    MANIFEST_FILE,
    ...(isDefaultConfig ? [CONFIG_FILE] : []),
  ];
  return {
    ...plan,
    changes: [
      ...settings.changes,
      ...undo,
      ...ourFiles.flatMap((name) => changeTo(join(target.folder, name), undefined, { generated: true })),
      ...planIgnoreFileRemoval(target),
    ],
    foldersToRemoveIfEmpty: [packs, target.folder, dirname(target.folder)],
    notes: kept.length > 0 ? [...settings.notes, `Kept, as your own: ${listOf(kept)}.`] : settings.notes,
  };
}

function planSettings(target: InstallTarget): { changes: PlannedChange[]; notes: string[] } {
  const settings = readSettings(target.settingsPath)?.text;
  if (settings === undefined || ourHandlersIn(settings).length === 0) return { changes: [], notes: [] };
  const { empties, replaced } = readUndo(target);
  const restored = restoreOriginals(settings, replaced);
  // The user made the link, so the file stays even when it is now empty.
  const text = unwire(restored, empties) ?? (lstatSync(target.settingsPath).isSymbolicLink() ? '{}\n' : undefined);
  const notes = replaced.length > 0 ? [`The entries for ${listOf(originalsIn(restored))} are put back.`] : [];
  return { changes: changeTo(target.settingsPath, text), notes };
}
