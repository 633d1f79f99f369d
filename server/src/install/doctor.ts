import { examineCopies } from './doctor/copies.ts';
import { examineDoubles } from './doctor/doubles.ts';
import { error, type Finding, ok } from './doctor/finding.ts';
import { examineNode } from './doctor/node.ts';
import { examineRules } from './doctor/rules.ts';
import { examineSettings } from './doctor/settings.ts';
import { examineStartFolder } from './doctor/start-folder.ts';
import { findProjectFolder } from '../hook/installation.ts';
import { hookStatus, settingsOf } from './status.ts';
import { hooksCommand, type Site } from './target.ts';

export type { Finding };

/** Looks for whatever would make the hook do nothing, or do it twice, for a Claude Code started in `start`'s folder. */
export function diagnose(start: Site): Finding[] {
  const site = { ...start, projectFolder: findProjectFolder(start.projectFolder, start.env) };
  const settings = settingsOf(site);
  const status = hookStatus(site);
  const node = examineNode(site.env);
  const common = [node, ...examineSettings(settings)];

  if (status.installs.length === 0 && status.plugin === undefined) {
    // Settings that cannot be read may well hold the hook, and are what to mend first.
    if (settings.some(({ mistake }) => mistake !== undefined)) return common;
    const remedy = hooksCommand(site, 'install', 'project');
    return [...common, error(`The hook is not installed for ${site.projectFolder}. To install it: \`${remedy}\``)];
  }
  return [
    ...common,
    ...(status.plugin === undefined ? [] : [ok(`The plugin ${status.plugin} is enabled.`)]),
    ...examineCopies(site, status.installs, { mayRun: node.level === 'ok' }),
    ...examineDoubles(site, status, settings),
    ...examineStartFolder(site, status, start.projectFolder),
    ...examineRules(site, status),
  ];
}
