// The `hooks` of a JSON settings file: for each event a list of groups of handlers, or of bare handlers.
import { parse } from 'jsonc-parser';
import { isRuleName, type RuleName } from '../../hook/index.ts';
import { asArray, asObject, asString, type JsonObject } from '../../system/index.ts';

/** One hook in a settings file, and where it is. */
export interface HookHandler {
  readonly event: string;
  readonly groupIndex: number;
  /** Its place in its group. A bare handler has none. */
  readonly index: number | undefined;
  readonly matcher?: string;
  /** With its arguments, if it has any. */
  readonly command: string;
  readonly fields: JsonObject;
  readonly isAloneInGroup: boolean;
  /** With `if` it may never run, and with `async` it cannot block. */
  readonly mayNotBlock: boolean;
}

/** What an install puts into an event's list. */
export interface HookEntry {
  readonly event: string;
  readonly matcher?: string | undefined;
  readonly handler: JsonObject & { readonly command: string };
  /** It stands in the list itself, with its matcher, and not in a group. */
  readonly isBare?: boolean;
}

export const TIMEOUT_SECONDS = 15;

/** In file order. */
export function handlersIn(settingsText: string): HookHandler[] {
  const events = asObject(asObject(parse(settingsText.trim())).hooks);
  return Object.entries(events).flatMap(([event, items]) =>
    asArray(items)
      .map(asObject)
      .flatMap((item, groupIndex) => {
        const isBare = item.hooks === undefined;
        return (isBare ? [item] : asArray(item.hooks).map(asObject)).map((fields, index, handlers) => ({
          ...{ event, groupIndex, fields },
          index: isBare ? undefined : index,
          matcher: asString(item.matcher),
          command: [fields.command, ...asArray(fields.args)].filter((word) => typeof word === 'string').join(' '),
          isAloneInGroup: handlers.length === 1,
          mayNotBlock: Boolean(fields.if) || fields.async === true,
        }));
      }),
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

export function pathOf({ event, groupIndex, index }: HookHandler): (string | number)[] {
  return ['hooks', event, groupIndex, ...(index === undefined ? [] : ['hooks', index])];
}

/** What to remove with a handler: its whole group, if nothing else is in it. */
export function removalPath(handler: HookHandler): (string | number)[] {
  return handler.isAloneInGroup ? ['hooks', handler.event, handler.groupIndex] : pathOf(handler);
}

/** An entry as an item of its event's list. */
export function itemOf({ matcher, handler, isBare }: HookEntry): JsonObject {
  return { ...(matcher === undefined ? {} : { matcher }), ...(isBare ? handler : { hooks: [handler] }) };
}

/** Whether a handler is called, and can block, wherever an entry would be. */
export function standsFor({ event, matcher, isBare = false }: HookEntry, handler: HookHandler): boolean {
  const isInPlace = handler.event === event && handler.matcher === matcher && isBare === (handler.index === undefined);
  return isInPlace && !handler.mayNotBlock;
}

/** The events of those entries that no handler runs by a line that `isRight` accepts. */
export function miswiredAmong(
  entries: readonly HookEntry[],
  handlers: readonly HookHandler[],
  isRight: (line: string) => boolean = () => false,
) {
  const isWired = (entry: HookEntry) =>
    handlers.some(
      (each) => standsFor(entry, each) && (each.command === entry.handler.command || isRight(each.command)),
    );
  const faulty = [...new Set(entries.filter((entry) => !isWired(entry)).map(({ event }) => event))];
  const altered = faulty.filter((event) => handlers.some((handler) => handler.event === event));
  return { altered, absent: faulty.filter((event) => !altered.includes(event)) };
}
