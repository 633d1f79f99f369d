import { dirname, join } from 'node:path';
import {
  EVENT_NAMES,
  type EventName,
  type HookContext,
  type HookRule,
  MANIFEST_FILE,
  manifestFor,
  readManifest,
} from '../../../hook/index.ts';
import { type JsonObject, listOf, readIfPresent } from '../../../system/index.ts';
import { type HookEntry, itemOf, ourHandlersIn, TIMEOUT_SECONDS } from '../../wiring/handlers.ts';
import { hooksCommand } from '../../wiring/target.ts';
import { PULL_REQUEST_TOOLS, SHELL_TOOLS, WRITE_TOOLS } from '../event.ts';
import { commandLine, PLUGIN_COMMAND } from './command-line.ts';

/** A list of names is exact, and other hosts map it to their own tools. With a regex in it, it would be neither. */
const MATCHERS: Partial<Record<EventName, string[]>> = {
  PreToolUse: [[...SHELL_TOOLS, ...WRITE_TOOLS].join('|'), PULL_REQUEST_TOOLS.source],
  PostToolUse: [WRITE_TOOLS.join('|')],
};

/** For each event, the main entry comes first. */
export function entriesFor(events: readonly EventName[], command: string): HookEntry[] {
  return events.flatMap((event) => {
    const handler = { type: 'command', command: commandLine(event, command), timeout: TIMEOUT_SECONDS };
    return (MATCHERS[event] ?? [undefined]).map((matcher) => ({ event, matcher, handler }));
  });
}

/** What the plugin holds besides the programs. Nothing rewires it when a rule is turned on, so it takes every event. */
export function pluginFiles(): JsonObject {
  const hooks = Object.fromEntries(
    EVENT_NAMES.map((event) => [event, entriesFor([event], PLUGIN_COMMAND).map(itemOf)]),
  );
  return { [MANIFEST_FILE]: manifestFor('user'), 'hooks/hooks.json': { hooks } };
}

/** The installer wires only the events that were needed then, and a rule may have been turned on by hand since. */
export function unwiredRuleNotices({ config, hookFolder }: HookContext, enabled: readonly HookRule[]): string[] {
  const handlersBeside = (name: string) => ourHandlersIn(readIfPresent(join(dirname(hookFolder), name)) ?? '');
  const shared = handlersBeside('settings.json');
  const wired = [...shared, ...handlersBeside('settings.local.json')].map(({ event }) => event);
  const unwired = enabled.filter(({ events }) => !events.every((event) => wired.includes(event)));
  const names = unwired.map(({ name }) => name);
  // A plugin has no settings beside it, and takes every event.
  if (wired.length === 0 || names.length === 0) return [];

  const scope = shared.length > 0 ? (readManifest(hookFolder)?.owner ?? 'project') : 'local';
  const levels = names.map((name) => `${name}=${config.rules[name]}`).join(',');
  const remedy = `${hooksCommand('install', scope, undefined, hookFolder)} --rules ${levels}`;
  return [`The settings do not run the hook on every event that ${listOf(names)} would need. To fix it: \`${remedy}\``];
}
