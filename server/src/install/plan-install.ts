import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type HookConfig, MANIFEST_FILE, manifestFor, readManifest, type RuleName } from '../hook/index.ts';
import {
  disablePluginCommand,
  eventsNeeded,
  findMisshapenHooks,
  findRestriction,
  hookCommand,
  type InstallTarget,
  isUserFolder,
  originalsIn,
  readSettings,
  readUndo,
  removeOriginals,
  type Scope,
  settingsInForce,
  settingsOf,
  targetOf,
  undoPath,
  undoText,
  type UserProject,
  wire,
} from '../hosts/index.ts';
import { entriesIgnoredByNoVibes } from '../packs/index.ts';
import { listOf, plural, quote, UserError, VERSION } from '../system/index.ts';
import { type Choices, planConfig } from './config.ts';
import { changeTo, type Plan, planIgnoreFile, type PlannedChange } from './plan.ts';
import {
  copyState,
  hookEnvironment,
  hooksCommand,
  hookStatus,
  isSameProgram,
  isWired,
  PROGRAM_FILES,
  readIfPresent,
  readProgram,
  RETIRED_FILES,
} from './status.ts';

export interface InstallOptions extends Choices {
  readonly scope: Scope;
  /** Takes no-vibes and its siblings out of the scope's settings, and turns on the rules of the same names. */
  readonly replaceNoVibes?: boolean;
}

export interface InstallPlan extends Plan {
  /** The Bash hooks in the scope's settings that `replaceNoVibes` replaces. */
  readonly replaceable: readonly RuleName[];
  /** The config that this user's hook will have. */
  readonly config: HookConfig;
}

const ENTRIES_SHOWN = 20;

/** Works out an install or an upgrade, and writes nothing. Whatever prevents it is a UserError. */
export function planInstall(project: UserProject, options: InstallOptions): InstallPlan {
  const target = targetOf(options.scope, project);
  const settings = readUsableSettings(project, target);
  const replaceable = originalsIn(settings ?? '');
  const takenOver = Object.fromEntries(
    options.replaceNoVibes ? replaceable.map((rule) => [rule, 'block']) : [],
  ) as Choices['rules'];
  const config = planConfig(target, { ...options, rules: { ...takenOver, ...options.rules } });

  // A shared settings file serves teammates too, who lack this user's personal config.
  const configs = target.scope === 'project' ? [config.shared, config.config] : [config.config];
  const events = eventsNeeded(...configs.map(({ rules }) => rules));
  const undo = readUndo(target);
  const wired = wire(settings, events, hookCommand(target), undo.empties);
  const { text, replaced } = options.replaceNoVibes ? removeOriginals(wired.text) : { ...wired, replaced: [] };
  const newUndo = { empties: wired.empties, replaced: [...undo.replaced, ...replaced] };

  return {
    target,
    replaceable,
    config: config.config,
    changes: [
      ...planPrograms(target),
      ...planIgnoreFile(target, { shared: target.scope === 'project' || isWired('project', project) }),
      ...config.changes,
      ...changeTo(undoPath(target), undoText(newUndo), { generated: true }),
      ...changeTo(target.settingsPath, text),
    ],
    foldersToCreate: [join(target.folder, 'packs')],
    foldersToRemoveIfEmpty: [],
    notes: [...config.notes, ...installNotes(project, target, { replacesNoVibes: options.replaceNoVibes ?? false })],
  };
}

function readUsableSettings(project: UserProject, { scope, folder, settingsPath }: InstallTarget): string | undefined {
  if (scope !== 'user' && isUserFolder(project)) {
    throw new UserError(
      `${project.projectFolder} holds your user settings. Install from a project, or with --scope user.`,
    );
  }
  if (copyState(folder) === 'newer') {
    const installed = readManifest(folder)?.version ?? '';
    throw new UserError(
      `${folder} has Truthgate ${installed}. Version ${VERSION} will not downgrade it; update first.`,
    );
  }
  const settings = readSettings(settingsPath);
  const mistake = settings && findMisshapenHooks(settingsPath, settings);
  if (mistake) throw new UserError(mistake);
  return settings?.text;
}

function planPrograms({ scope, folder }: InstallTarget): PlannedChange[] {
  const manifest = manifestFor(scope === 'user' ? 'user' : 'project');
  const files = [
    { name: MANIFEST_FILE, text: `${JSON.stringify(manifest, null, 2)}\n` },
    ...PROGRAM_FILES.map((name) => ({ name, text: readProgram(name) })),
  ];
  const changed = files.filter(({ name, text }) => !isSameProgram(readIfPresent(join(folder, name)), text));
  return [...changed, ...RETIRED_FILES.map((name) => ({ name, text: undefined }))].flatMap(({ name, text }) =>
    changeTo(join(folder, name), text, { generated: true }),
  );
}

/** What a user should know before an install, beyond the files that it changes. */
function installNotes(
  project: UserProject,
  target: InstallTarget,
  { replacesNoVibes }: { replacesNoVibes: boolean },
): string[] {
  const settings = settingsOf(project);
  const restriction = findRestriction(settingsInForce(project));
  const keptOriginals = settings
    .filter(({ scope }) => scope !== target.scope || !replacesNoVibes)
    .map(({ settingsPath, file }) => ({ settingsPath, rules: originalsIn(file?.text ?? '') }))
    .filter(({ rules }) => rules.length > 0)
    .map(({ settingsPath, rules }) => `${settingsPath} still runs ${listOf(rules)}, so either hook can block a turn.`);
  const isNewPersonalFile = target.scope === 'local' && !existsSync(target.settingsPath);
  return [
    ...(restriction ? [restriction.message] : otherInstalls(project, target)),
    ...keptOriginals,
    ...(isNewPersonalFile ? [`${target.settingsPath} is yours alone. Keep it out of git.`] : []),
    ...revivedEntries(project),
  ];
}

function otherInstalls(project: UserProject, target: InstallTarget): string[] {
  const { installs, plugin } = hookStatus(project);
  const twice = (how: string, remedy: string) =>
    `The hook is also installed ${how}, so it will run twice. To keep only this install: \`${remedy}\``;
  return [
    ...installs
      .filter(({ scope }) => scope !== target.scope)
      .map(({ scope }) => twice(`at ${scope} scope`, hooksCommand('uninstall', scope))),
    ...(plugin === undefined ? [] : [twice('as a plugin', disablePluginCommand(plugin))]),
  ];
}

function revivedEntries(project: UserProject): string[] {
  const entries = entriesIgnoredByNoVibes(hookEnvironment(project), project.projectFolder);
  const rest = entries.length - ENTRIES_SHOWN;
  return [
    ...entries
      .slice(0, ENTRIES_SHOWN)
      .map(({ file, line, pattern, why }) => `${file}:${line}: ${quote(pattern)} will now apply, though ${why}.`),
    ...(rest > 0 ? [`So will ${plural(rest, 'more entry', 'more entries')} that no-vibes ignored.`] : []),
  ];
}
