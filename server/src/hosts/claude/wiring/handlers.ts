import { dirname, join } from 'node:path';
import {
  cliCommand,
  enabledRules,
  EVENT_NAMES,
  type EventName,
  type HookConfig,
  type HookContext,
  type HookRule,
  isRuleName,
  MANIFEST_FILE,
  manifestFor,
  readManifest,
  type RuleName,
} from '../../../hook/index.ts';
import {
  asArray,
  asObject,
  asString,
  type JsonObject,
  listOf,
  parseJsonObject,
  readIfPresent,
} from '../../../system/index.ts';
import { PULL_REQUEST_TOOLS, SHELL_TOOLS, WRITE_TOOLS } from '../event.ts';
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

const TIMEOUT_SECONDS = 15;

/** A list of names is exact, and other hosts map it to their own tools. With a regex in it, it would be neither. */
const MATCHERS: Partial<Record<EventName, string[]>> = {
  PreToolUse: [[...SHELL_TOOLS, ...WRITE_TOOLS].join('|'), PULL_REQUEST_TOOLS.source],
  PostToolUse: [WRITE_TOOLS.join('|')],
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

/** The rules whose Bash originals, no-vibes and its siblings, a settings file runs. */
export function originalsIn(settingsText: string): RuleName[] {
  return [...new Set(handlersIn(settingsText).flatMap((handler) => ruleRunBy(handler) ?? []))];
}

/** Only a command that runs the script and nothing else: taking out a longer one would lose the rest of it. */
export function ruleRunBy({ command }: HookHandler): RuleName | undefined {
  const [, name = ''] = /(?:^|[\s"'/\\])((?:no|time|honest)-[a-z-]+)\.sh(?=["'\s]|$)/.exec(command) ?? [];
  return isRuleName(name) && !/[;&|\n]/.test(command) ? name : undefined;
}

/** What to remove with a handler: its whole group, if nothing else is in it. */
export function removalPath({ event, groupIndex, index, isAloneInGroup }: HookHandler): (string | number)[] {
  return isAloneInGroup ? ['hooks', event, groupIndex] : ['hooks', event, groupIndex, 'hooks', index];
}

function commandOf({ command, args }: JsonObject): string {
  return [command, ...asArray(args)].filter((word) => typeof word === 'string').join(' ');
}

/** The events that the enabled rules need. SessionStart is where a missing Node, a pause or a fault is first reported. */
export function eventsNeeded(configs: readonly HookConfig[]): EventName[] {
  const wanted = configs.flatMap(enabledRules).flatMap(({ events }) => events);
  return EVENT_NAMES.filter((event) => event === 'SessionStart' || wanted.includes(event));
}

/** One for each item that the event needs in Claude Code's settings, the main one first. */
export function matchersOf(event: EventName): (string | undefined)[] {
  return MATCHERS[event] ?? [undefined];
}

/** One item of an event's list in Claude Code's settings. */
export function hookGroup(event: EventName, matcher: string | undefined, command: string): JsonObject {
  return {
    ...(matcher === undefined ? {} : { matcher }),
    hooks: [{ type: 'command', command: commandLine(event, command), timeout: TIMEOUT_SECONDS }],
  };
}

/** Whether a handler is called, and can block, on all that the hook needs to see of an event. */
export function listensTo(event: EventName, handler: HookHandler, matcher = matchersOf(event)[0]): boolean {
  return handler.event === event && handler.matcher === matcher && !handler.mayNotBlock;
}

/** What the plugin holds besides the programs. Nothing rewires it when a rule is turned on, so it takes every event. */
export function pluginFiles(): JsonObject {
  const hooks = Object.fromEntries(
    EVENT_NAMES.map((event) => [event, matchersOf(event).map((matcher) => hookGroup(event, matcher, PLUGIN_COMMAND))]),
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
  const remedy = `${cliCommand(hookFolder)} hooks install --scope ${scope} --rules ${levels}`;
  return [`The settings do not run the hook on every event that ${listOf(names)} would need. To fix it: \`${remedy}\``];
}
