// What would make Claude Code run no hook of ours, or run it twice.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_FILE } from '../../../hook/index.ts';
import { findPosixShell, isSamePlace, isWithin, listOf, realPlace } from '../../../system/index.ts';
import { hooksCommand, type InstallTarget, type UserProject } from '../../wiring/target.ts';
import { type DoctorFinding, error, type Examination, ok, stateWarning, warning } from '../../wiring/wiring.ts';
import { startFoldersSince } from '../transcript/sessions.ts';
import { findRestriction, settingsFaults } from './restrictions.ts';
import {
  hasHook,
  isManaged,
  localSettingsRoot,
  oldHandlersOf,
  pluginIn,
  runsHook,
  type ScopeSettings,
  settingsInForce,
  settingsOf,
} from './settings.ts';
import { disablePluginCommand } from './target.ts';

export function examine(project: UserProject, all: readonly InstallTarget[], startFolder: string): Examination {
  const inForce = settingsInForce({ ...project, projectFolder: startFolder });
  const restriction = findRestriction(inForce);
  const settings = settingsOf(project);
  const faults = settingsFaults([...settings, ...inForce], restriction).map(error);
  const common = faults.length > 0 ? faults : [ok("Claude Code's settings files are valid, and allow the hook.")];

  // Where a restriction spares another copy, the installs do not run, and so neither fail nor run twice.
  const [installs, replaced] = restriction?.sparesHook ? [[], all] : [all, []];
  const plugin = pluginIn(inForce);
  const otherCopies = [
    ...(plugin === undefined ? [] : [`The plugin ${plugin} is enabled.`]),
    ...inForce.filter((each) => isManaged(each) && hasHook(each)).map((each) => `${each.settingsPath} runs the hook.`),
  ];
  if (installs.length + otherCopies.length === 0) return { findings: common };
  return {
    runsOtherwise: otherCopies.length > 0,
    sharesSettings: true,
    replaced,
    findings: [
      ...common,
      ...otherCopies.map(ok),
      ...installs.flatMap((install) => examineOldEntries(project, install)),
      ...(restriction ? [] : examineDoubles(installs, plugin, settings)),
      ...examineStartFolder(project, installs, startFolder),
    ],
  };
}

/** Each way in which the hook is installed, with the command that removes it. */
export function waysInstalled(installs: readonly InstallTarget[], plugin: string | undefined) {
  return [
    ...installs.map(({ scope }) => ({ how: `at ${scope} scope`, removal: hooksCommand('uninstall', scope) })),
    ...(plugin === undefined ? [] : [{ how: 'as a plugin', removal: disablePluginCommand(plugin) }]),
  ];
}

/** Hooks that judge the same events again: a second install, or the Bash hooks that ours replaces. */
function examineDoubles(
  installs: readonly InstallTarget[],
  plugin: string | undefined,
  settings: readonly ScopeSettings[],
) {
  const ways = waysInstalled(installs, plugin);
  const removals = ways.map(({ removal }) => `\`${removal}\``);
  const twice =
    `The hook is installed ${listOf(ways.map(({ how }) => how))}, so it runs more than once on each event. ` +
    `To remove one: ${listOf(removals, 'or')}`;

  const originals = settings.flatMap(({ scope, settingsPath, originals: rules }) => {
    if (rules.length === 0) return [];
    const remedy = `${hooksCommand('install', scope)} --replace-no-vibes`;
    return `${settingsPath} also runs ${listOf(rules)}, so either hook can block a turn. To replace: \`${remedy}\``;
  });
  return [...(ways.length > 1 ? [twice] : []), ...originals].map(warning);
}

function examineOldEntries(project: UserProject, install: InstallTarget): DoctorFinding[] {
  const old = oldHandlersOf(install);
  if (old.length === 0) return [];
  const isOffHere = findPosixShell(project.env) === undefined && old.some(({ command }) => command.startsWith('cd '));
  const message =
    `${install.settingsPath} has old entries for ${listOf(old.map(({ event }) => event))}. Where Windows gives ` +
    `them to PowerShell, the hook may not run. To upgrade them: \`${hooksCommand('install', install.scope)}\``;
  return [isOffHere ? error(message) : stateWarning('outdated', message)];
}

/** Whether Claude Code finds the hook from `startFolder`, and from the subfolders where it has been started. */
function examineStartFolder(
  project: UserProject,
  installs: readonly InstallTarget[],
  startFolder: string,
): DoctorFinding[] {
  const lacksHook = (folder: string) => !runsHook(settingsInForce({ ...project, projectFolder: folder }));
  const [install] = installs;
  if (!install) return [];
  if (lacksHook(startFolder)) {
    const place = isWithin(project.projectFolder, startFolder) ? `the subfolder ${startFolder}` : startFolder;
    return [error(`Claude Code started in ${place} ${consequenceIn(startFolder, project, installs)}`)];
  }
  const used = subfoldersUsedSince(install, project).find(lacksHook);
  if (used === undefined) return [];
  return [
    warning(`Claude Code was started in the subfolder ${used}, where it ${consequenceIn(used, project, installs)}`),
  ];
}

function consequenceIn(startFolder: string, project: UserProject, installs: readonly InstallTarget[]): string {
  const root = localSettingsRoot(startFolder, project.env);
  const scope = root !== undefined && isSamePlace(root, project.projectFolder) ? 'local' : 'user';
  const paths = installs.map(({ settingsPath }) => settingsPath);
  const remedy = `Start it in ${project.projectFolder}, or run this there: \`${hooksCommand('install', scope)}\``;
  return `does not read ${listOf(paths, 'or')}, and runs no hook. ${remedy}`;
}

function subfoldersUsedSince({ scope, folder }: InstallTarget, { projectFolder, env }: UserProject): string[] {
  if (scope === 'user') return [];
  const installed = statSync(join(folder, MANIFEST_FILE), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return startFoldersSince(installed, realPlace(projectFolder), env);
}
