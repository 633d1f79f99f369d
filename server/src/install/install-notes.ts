import { existsSync } from 'node:fs';
import { entriesIgnoredByNoVibes } from '../packs/index.ts';
import { listOf, plural, quote } from '../system/index.ts';
import { originalsIn } from './no-vibes.ts';
import { findRestriction } from './restrictions.ts';
import { settingsInForce, settingsOf } from './settings-in-force.ts';
import { hookEnvironment, hookStatus } from './status.ts';
import { disablePluginCommand, hooksCommand, type InstallContext, type InstallTarget } from './target.ts';

const ENTRIES_SHOWN = 20;

/** What a user should know before an install, beyond the files that it changes. */
export function installNotes(
  site: InstallContext,
  target: InstallTarget,
  { replacesNoVibes }: { replacesNoVibes: boolean },
): string[] {
  const settings = settingsOf(site);
  const restriction = findRestriction(settingsInForce(site));
  const keptOriginals = settings
    .filter(({ scope }) => scope !== target.scope || !replacesNoVibes)
    .map(({ settingsPath, file }) => ({ settingsPath, rules: originalsIn(file?.text ?? '') }))
    .filter(({ rules }) => rules.length > 0)
    .map(({ settingsPath, rules }) => `${settingsPath} still runs ${listOf(rules)}, so either hook can block a turn.`);
  const isNewPersonalFile = target.scope === 'local' && !existsSync(target.settingsPath);
  return [
    ...(restriction ? [restriction.message] : otherInstalls(site, target)),
    ...keptOriginals,
    ...(isNewPersonalFile ? [`${target.settingsPath} is yours alone. Keep it out of git.`] : []),
    ...revivedEntries(site),
  ];
}

function otherInstalls(site: InstallContext, target: InstallTarget): string[] {
  const { installs, plugin } = hookStatus(site);
  const twice = (how: string, remedy: string) =>
    `The hook is also installed ${how}, so it will run twice. To keep only this install: \`${remedy}\``;
  return [
    ...installs
      .filter(({ scope }) => scope !== target.scope)
      .map(({ scope }) => twice(`at ${scope} scope`, hooksCommand(site, 'uninstall', scope))),
    ...(plugin === undefined ? [] : [twice('as a plugin', disablePluginCommand(plugin))]),
  ];
}

function revivedEntries(site: InstallContext): string[] {
  const entries = entriesIgnoredByNoVibes(hookEnvironment(site), site.projectFolder);
  const rest = entries.length - ENTRIES_SHOWN;
  return [
    ...entries
      .slice(0, ENTRIES_SHOWN)
      .map(({ file, line, pattern, why }) => `${file}:${line}: ${quote(pattern)} will now apply, though ${why}.`),
    ...(rest > 0 ? [`So will ${plural(rest, 'more entry', 'more entries')} that no-vibes ignored.`] : []),
  ];
}
