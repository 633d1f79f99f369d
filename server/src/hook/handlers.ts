import { asArray, asObject, asString, type JsonObject, parseJsonObject } from '../system/index.ts';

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
  readonly isHampered: boolean;
}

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
          isHampered: Boolean(asObject(handler).if) || asObject(handler).async === true,
        })),
      ),
  );
}

export function ourHandlersIn(settingsText: string): HookHandler[] {
  return handlersIn(settingsText).filter(({ command }) => /(?:^|[\s"'/\\])truthgate[/\\]+hook\.cjs/.test(command));
}

function commandOf({ command, args }: JsonObject): string {
  return [command, ...asArray(args)].filter((word) => typeof word === 'string').join(' ');
}
