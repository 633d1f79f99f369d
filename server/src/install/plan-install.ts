import { join } from 'node:path';
import { type HookConfig, readManifest, type RuleName } from '../hook/index.ts';
import {
  findMisshapenHooks,
  findRestriction,
  hookEnvironment,
  isUserFolder,
  readSettings,
  type Scope,
  type ScopeSettings,
  settingsInForce,
  settingsOf,
  targetOf,
  textsWithHook,
  undoPath,
  type UserProject,
} from '../hosts/index.ts';
import { entriesIgnoredByNoVibes } from '../packs/index.ts';
import { listOf, plural, quote, UserError, VERSION } from '../system/index.ts';
import { type Choices, planConfig } from './config.ts';
import { copyState, planOwnFiles } from './own-files.ts';
import { changeTo, type Plan } from './plan.ts';
import { hookStatus, isWired, waysInstalled } from './status.ts';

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
  const target = readUsableSettings(project, options.scope);
  const replaced = options.replaceNoVibes ? target.originals : [];
  const takenOver = Object.fromEntries(replaced.map((rule) => [rule, 'block'] as const));
  const config = planConfig(target, { ...options, rules: { ...takenOver, ...options.rules } });

  // A shared settings file serves teammates too, who lack this user's personal config.
  const configs = target.scope === 'project' ? [config.shared, config.config] : [config.config];
  const { settings, undo } = textsWithHook(target, configs, options);

  return {
    target,
    replaceable: target.originals,
    config: config.config,
    changes: [
      ...planOwnFiles(target, { shared: target.scope === 'project' || isWired('project', project) }),
      ...config.changes,
      ...changeTo(undoPath(target), undo, { generated: true }),
      ...changeTo(target.settingsPath, settings),
    ],
    foldersToCreate: [join(target.folder, 'packs')],
    notes: [...config.notes, ...installNotes(project, target, options)],
  };
}

function readUsableSettings(project: UserProject, scope: Scope): ScopeSettings {
  const target = targetOf(scope, project);
  const { folder } = target;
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
  const settings = readSettings(target);
  const mistake = findMisshapenHooks(settings);
  if (mistake) throw new UserError(mistake);
  return settings;
}

/** What a user should know before an install, beyond the files that it changes. */
function installNotes(project: UserProject, target: ScopeSettings, { replaceNoVibes }: InstallOptions): string[] {
  const restriction = findRestriction(settingsInForce(project));
  const keptOriginals = settingsOf(project)
    .filter(({ scope, originals }) => originals.length > 0 && (scope !== target.scope || !replaceNoVibes))
    .map((each) => `${each.settingsPath} still runs ${listOf(each.originals)}, so either hook can block a turn.`);
  const isNewPersonalFile = target.scope === 'local' && !target.file;
  return [
    ...(restriction ? [restriction.message] : otherInstalls(project, target)),
    ...keptOriginals,
    ...(isNewPersonalFile ? [`${target.settingsPath} is yours alone. Keep it out of git.`] : []),
    ...revivedEntries(project),
  ];
}

function otherInstalls(project: UserProject, target: ScopeSettings): string[] {
  const { installs, plugin } = hookStatus(project);
  const others = installs.filter(({ scope }) => scope !== target.scope);
  return waysInstalled(others, plugin).map(
    ({ how, removal }) =>
      `The hook is also installed ${how}, so it will run twice. To keep only this install: \`${removal}\``,
  );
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
