import { listOf } from '../../system/index.ts';
import { originalsIn } from '../no-vibes.ts';
import type { ScopeSettings } from '../settings-in-force.ts';
import type { HookStatus } from '../status.ts';
import { disablePluginCommand, hooksCommand, type InstallContext } from '../target.ts';
import { type DoctorFinding, warning } from './finding.ts';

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
