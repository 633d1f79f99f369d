import { findProjectFolder } from '../hook/index.ts';
import {
  disablePluginCommand,
  findMisshapenHooks,
  findRestriction,
  hasHook,
  isManaged,
  localSettingsRoot,
  originalsIn,
  pluginIn,
  type Restriction,
  type ScopeSettings,
  type SettingsFile,
  settingsInForce,
  settingsOf,
} from '../hosts/index.ts';
import { listOf } from '../system/index.ts';
import { type DoctorFinding, error, ok, warning } from './doctor/finding.ts';
import { examineCopies, examineStartFolder } from './doctor/installs.ts';
import { examineNode, examineRules } from './doctor/runtime.ts';
import { hooksCommand, type InstallContext } from './programs.ts';
import { type HookStatus, hookStatus, isWired } from './status.ts';

/** Looks for whatever would make the hook do nothing, or do it twice, for a Claude Code started in `start`'s folder. */
export function diagnose(start: InstallContext): DoctorFinding[] {
  const site = siteWithHook(start);
  const inForce = settingsInForce(start);
  const restriction = findRestriction(inForce);
  const settings = settingsOf(site);
  const node = examineNode(site.env);
  const common = [node, ...examineSettings([...settings, ...inForce], restriction)];

  const found = hookStatus(site);
  // Where a restriction spares another copy, the installs do not run, and so neither fail nor run twice.
  const status = { ...found, installs: restriction?.sparesHook ? [] : found.installs, plugin: pluginIn(inForce) };
  const otherCopies = [
    ...(status.plugin === undefined ? [] : [`The plugin ${status.plugin} is enabled.`]),
    ...inForce.filter((each) => isManaged(each) && hasHook(each)).map((each) => `${each.settingsPath} runs the hook.`),
  ];
  if (status.installs.length + otherCopies.length === 0) {
    // Settings that cannot be read may well hold the hook, and installing it is no remedy while hooks are off.
    if (restriction || settings.some(({ mistake }) => mistake !== undefined)) return common;
    const remedy = hooksCommand(site, 'install', 'project');
    return [...common, error(`The hook is not installed for ${site.projectFolder}. To install it: \`${remedy}\``)];
  }
  return [
    ...common,
    ...otherCopies.map(ok),
    ...examineCopies(site, status.installs, { mayRun: node.level === 'ok' }),
    ...(restriction ? [] : examineDoubles(site, status, settings)),
    ...examineStartFolder(site, status.installs, start.projectFolder),
    ...examineRules(site, status),
  ];
}

/** The nearest project, unless the hook comes from its repository's local settings, as it may in a worktree. */
function siteWithHook(start: InstallContext): InstallContext {
  const nearest = { ...start, projectFolder: findProjectFolder(start.projectFolder, start.env) };
  const root = localSettingsRoot(start.projectFolder, start.env);
  if (root === undefined || isWired('project', nearest) || isWired('local', nearest)) return nearest;
  const repository = { ...start, projectFolder: root };
  return isWired('local', repository) ? repository : nearest;
}

/** Hooks that judge the same events again: a second install, or the Bash hooks that ours replaces. */
export function examineDoubles(
  site: InstallContext,
  { installs, plugin }: HookStatus,
  settings: readonly ScopeSettings[],
): DoctorFinding[] {
  const ways = [
    ...installs.map(({ scope }) => ({ how: `at ${scope} scope`, removal: hooksCommand(site, 'uninstall', scope) })),
    ...(plugin === undefined ? [] : [{ how: 'as a plugin', removal: disablePluginCommand(plugin) }]),
  ];
  const removals = ways.map(({ removal }) => `\`${removal}\``);
  const twice =
    `The hook is installed ${listOf(ways.map(({ how }) => how))}, so it runs more than once on each event. ` +
    `To remove one: ${listOf(removals, 'or')}`;

  const originals = settings.flatMap(({ scope, settingsPath, file }) => {
    const rules = originalsIn(file?.text ?? '');
    if (rules.length === 0) return [];
    const remedy = `${hooksCommand(site, 'install', scope)} --replace-no-vibes`;
    return `${settingsPath} also runs ${listOf(rules)}, so either hook can block a turn. To replace: \`${remedy}\``;
  });
  return [...(ways.length > 1 ? [twice] : []), ...originals].map(warning);
}

export function examineSettings(
  settings: readonly SettingsFile[],
  restriction: Restriction | undefined,
): DoctorFinding[] {
  const faults = new Set([...settings.map(mistakeIn), restriction?.sparesHook ? undefined : restriction?.message]);
  const errors = [...faults].filter((fault) => fault !== undefined).map(error);
  return errors.length > 0 ? errors : [ok("Claude Code's settings files are valid, and allow the hook.")];
}

function mistakeIn(settings: SettingsFile): string | undefined {
  const { settingsPath, file, mistake } = settings;
  if (isManaged(settings)) return mistake && `${mistake} Claude Code cannot use this file. Tell your administrator.`;
  return file ? findMisshapenHooks(settingsPath, file) : mistake && `${mistake} Claude Code ignores this whole file.`;
}
