import { findProjectFolder } from '../hook/index.ts';
import { examineCopies } from './doctor/copies.ts';
import { examineDoubles } from './doctor/doubles.ts';
import { error, type DoctorFinding, ok } from './doctor/finding.ts';
import { examineNode } from './doctor/node.ts';
import { examineRules } from './doctor/rules.ts';
import { examineSettings } from './doctor/settings.ts';
import { examineStartFolder } from './doctor/start-folder.ts';
import { localSettingsRoot } from './repository.ts';
import { findRestriction } from './restrictions.ts';
import { hasHook, isManaged, pluginIn, settingsInForce, settingsOf } from './settings-in-force.ts';
import { hookStatus, isWired } from './status.ts';
import { hooksCommand, type InstallContext } from './target.ts';

export type { DoctorFinding };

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
