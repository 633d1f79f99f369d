import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listOf } from '../system/index.ts';
import { ourHandlersIn } from './handlers.ts';
import { cliCommand, readManifest } from './installation.ts';
import type { HookContext } from './rule.ts';
import { RULES } from './rules/index.ts';

/** What would otherwise go unnoticed for a whole session. Faults of the packs are left in `context.packs`. */
export function startNotices(context: HookContext): string[] {
  context.packs.allEntries();
  return unwiredRules(context);
}

/** The installer wires only the events that were needed then, and a rule may have been turned on by hand since. */
function unwiredRules({ config, hookFolder }: HookContext): string[] {
  const sharedScope = readManifest(hookFolder)?.owner ?? 'project';
  const scopes = [
    { scope: sharedScope, wired: eventsWiredIn(join(dirname(hookFolder), 'settings.json')) },
    { scope: 'local', wired: eventsWiredIn(join(dirname(hookFolder), 'settings.local.json')) },
  ];
  // A plugin has no settings beside it, and takes every event.
  const { scope } = scopes.find(({ wired }) => wired.length > 0) ?? {};
  const isWired = (event: string) => scopes.some(({ wired }) => wired.includes(event));
  const names = RULES.filter(({ name, events }) => config.rules[name] !== 'off' && !events.every(isWired)).map(
    ({ name }) => name,
  );
  if (scope === undefined || names.length === 0) return [];

  const levels = names.map((name) => `${name}=${config.rules[name]}`).join(',');
  const remedy = `${cliCommand(hookFolder)} hooks install --scope ${scope} --rules ${levels}`;
  return [
    `The settings do not run the hook on every event that ${listOf(names)} would need. To mend it: \`${remedy}\``,
  ];
}

function eventsWiredIn(settingsPath: string): string[] {
  return existsSync(settingsPath) ? ourHandlersIn(readFileSync(settingsPath, 'utf8')).map(({ event }) => event) : [];
}
