import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  cliCommand,
  EVENT_NAMES,
  type EventName,
  type HookConfig,
  type HookContext,
  MANIFEST_FILE,
  manifestFor,
  readManifest,
  RULES,
} from '../../../hook/index.ts';
import { asArray, asObject, asString, type JsonObject, listOf, parseJsonObject } from '../../../system/index.ts';
import { SHELL_TOOLS, WRITE_TOOLS } from '../event.ts';
import { commandLine, PLUGIN_COMMAND } from './command-line.ts';

/** One hook in a settings file, and where it is. */
export interface HookHandler {
  readonly event: string;
  readonly groupIndex: number;
  readonly index: number;
  readonly matcher?: string;
  /** With its arguments, if it has any. */
  readonly command: string;
  readonly isAloneInGroup: boolean;
  /** With `if` it may never run, and with `async` it cannot block. */
  readonly mayNotBlock: boolean;
}

/** One item of an event's list in Claude Code's settings. */
export interface HookGroup {
  readonly matcher?: string;
  readonly hooks: readonly { readonly type: 'command'; readonly command: string; readonly timeout: number }[];
}

const TIMEOUT_SECONDS = 15;

const MATCHERS: Partial<Record<EventName, string>> = {
  PreToolUse: [...SHELL_TOOLS, ...WRITE_TOOLS].join('|'),
  PostToolUse: WRITE_TOOLS.join('|'),
};

/** In file order. */
export function handlersIn(settingsText: string): HookHandler[] {
  const events = asObject(parseJsonObject(settingsText.trim())?.hooks);
  return Object.entries(events).flatMap(([event, groups]) =>
    asArray(groups)
      .map(asObject)
      .flatMap(({ matcher, hooks }, groupIndex) =>
        asArray(hooks).map((handler, index, handlers) => ({
          event,
          groupIndex,
          index,
          matcher: asString(matcher),
          command: commandOf(asObject(handler)),
          isAloneInGroup: handlers.length === 1,
          mayNotBlock: Boolean(asObject(handler).if) || asObject(handler).async === true,
        })),
      ),
  );
}

export function ourHandlersIn(settingsText: string): HookHandler[] {
  return handlersIn(settingsText).filter(({ command }) => /(?:^|[\s"'/\\])truthgate[/\\]+hook\.cjs/.test(command));
}

/** What to remove with a handler: its whole group, if nothing else is in it. */
export function removalPath({ event, groupIndex, index, isAloneInGroup }: HookHandler): (string | number)[] {
  return isAloneInGroup ? ['hooks', event, groupIndex] : ['hooks', event, groupIndex, 'hooks', index];
}

function commandOf({ command, args }: JsonObject): string {
  return [command, ...asArray(args)].filter((word) => typeof word === 'string').join(' ');
}

/** The events that the enabled rules need. SessionStart is where a missing Node, a pause or a fault is first reported. */
export function eventsNeeded(...levels: HookConfig['rules'][]): EventName[] {
  const enabled = RULES.filter(({ name }) => levels.some((rules) => rules[name] !== 'off'));
  const wanted = enabled.flatMap(({ events }) => events);
  return EVENT_NAMES.filter((event) => event === 'SessionStart' || wanted.includes(event));
}

export function hookGroup(event: EventName, command: string): HookGroup {
  return {
    ...(event in MATCHERS ? { matcher: MATCHERS[event] } : {}),
    hooks: [{ type: 'command', command: commandLine(event, command), timeout: TIMEOUT_SECONDS }],
  };
}

/** Whether a handler is called, and can block, on all that the hook needs to see of an event. */
export function listensTo(event: EventName, handler: HookHandler): boolean {
  return handler.event === event && handler.matcher === MATCHERS[event] && !handler.mayNotBlock;
}

/** What the plugin holds besides the programs. Nothing rewires it when a rule is turned on, so it takes every event. */
export function pluginFiles(): JsonObject {
  const hooks = Object.fromEntries(EVENT_NAMES.map((event) => [event, [hookGroup(event, PLUGIN_COMMAND)]]));
  return { [MANIFEST_FILE]: manifestFor('user'), 'hooks/hooks.json': { hooks } };
}

/** The installer wires only the events that were needed then, and a rule may have been turned on by hand since. */
export function unwiredRuleNotices({ config, hookFolder }: HookContext): string[] {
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
  return [`The settings do not run the hook on every event that ${listOf(names)} would need. To fix it: \`${remedy}\``];
}

function eventsWiredIn(settingsPath: string): string[] {
  return existsSync(settingsPath) ? ourHandlersIn(readFileSync(settingsPath, 'utf8')).map(({ event }) => event) : [];
}
