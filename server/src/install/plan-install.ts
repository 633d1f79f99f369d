import { join } from 'node:path';
import { type HookConfig, readManifest, type RuleName } from '../hook/index.ts';
import {
  type AgentName,
  eventsNeeded,
  hookEnvironment,
  installFolderOf,
  type InstallTarget,
  isUserFolder,
  type Scope,
  undoPath,
  type UserProject,
  wiredTargets,
  WIRINGS,
} from '../hosts/index.ts';
import { entriesIgnoredByNoVibes } from '../packs/index.ts';
import { plural, quote, UserError, VERSION } from '../system/index.ts';
import { type Choices, planConfig, refuseUnreadableConfig } from './config.ts';
import { copyState, planOwnFiles } from './own-files.ts';
import { planIgnoringSettings } from './personal-settings.ts';
import { changeTo, type Plan } from './plan.ts';
import { inProjectStyle } from './project-style.ts';
import { isWired } from './status.ts';
import { targetsOf } from './targets.ts';

export interface InstallOptions extends Choices {
  readonly scope: Scope;
  /** By default Claude Code. */
  readonly agents?: readonly AgentName[] | undefined;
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
  const { scope, replaceNoVibes = false } = options;
  const copy = { scope, folder: installFolderOf(scope, project) };
  refuseUnusable(project, copy);
  refuseUnreadableConfig(copy.folder);
  const targets = targetsOf(options.agents, scope, project);
  const replaceable = targets.flatMap((target) => WIRINGS[target.agent].withHook(target, [], false).replaceable ?? []);
  const takenOver = Object.fromEntries((replaceNoVibes ? replaceable : []).map((rule) => [rule, 'block'] as const));
  const config = planConfig(copy, { ...options, rules: { ...takenOver, ...options.rules } });

  // A shared settings file serves teammates too, who lack this user's personal config.
  const events = eventsNeeded(scope === 'project' ? [config.shared, config.config] : [config.config]);
  // The agents share the config, so one that is already there must get the events of a rule that is now turned on.
  const others = wiredTargets(project).filter(
    (each) => each.scope === scope && !targets.some(({ agent }) => agent === each.agent),
  );
  const wiring = [...targets, ...others].map((target) => {
    const replaces = replaceNoVibes && targets.includes(target);
    const { settings, undo } = WIRINGS[target.agent].withHook(target, events, replaces);
    const changes = [
      ...changeTo(undoPath(target), undo, { generated: true }),
      ...changeTo(target.settingsPath, settings),
    ];
    const isNews = changes.length > 0 || targets.includes(target);
    return { changes, notes: isNews ? WIRINGS[target.agent].installNotes(project, target, replaces) : [] };
  });

  const changes = [
    ...planOwnFiles(copy, { shared: scope === 'project' || isWired('project', project) }),
    ...config.changes,
    ...targets.flatMap(planIgnoringSettings),
    ...wiring.flatMap((each) => each.changes),
  ];

  return {
    scope,
    targets,
    replaceable,
    config: config.config,
    changes: scope === 'user' ? changes : inProjectStyle(changes, project.projectFolder),
    foldersToCreate: [join(copy.folder, 'packs')],
    notes: [...config.notes, ...wiring.flatMap(({ notes }) => notes), ...revivedEntries(project)],
  };
}

function refuseUnusable(project: UserProject, { scope, folder }: Pick<InstallTarget, 'scope' | 'folder'>): void {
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
