import type { EventName } from '../hook/event.ts';
import { type Handler, ourHandlersIn } from '../hook/handlers.ts';
import { appendValue, isEmptyAt, removeAt, replaceText, textAt } from './json-edit.ts';
import { removalPath } from './settings.ts';
import type { Undo } from './undo.ts';
import { hookGroup } from './wiring.ts';

export interface Wired {
  readonly text: string;
  readonly empties: Undo['empties'];
}

const NEW_SETTINGS = '{}\n';

/** Settings in which exactly `events` run our hook. An entry that is already right stays as it is, where it is. */
export function wire(
  settings: string | undefined,
  events: readonly EventName[],
  commands: readonly [string, ...string[]],
  knownEmpties: Undo['empties'],
): Wired {
  let text = settings?.trim() ? settings : NEW_SETTINGS;
  const empties = { ...knownEmpties };
  if (settings !== undefined && isEmptyAt(text, [])) empties[''] = settings;

  const ours = ourHandlersIn(text);
  const kept = events.flatMap((event) => ours.find((handler) => isWiredAs(handler, event, commands)) ?? []);
  const stale = ours.filter((handler) => !kept.includes(handler));
  text = removeHandlers(text, stale);

  for (const event of events.filter((needed) => !kept.some((handler) => handler.event === needed))) {
    for (const path of [['hooks'], ['hooks', event]]) {
      const wasFoundEmpty = isEmptyAt(text, path) && !stale.some((handler) => handler.event === event);
      if (wasFoundEmpty) empties[path.join('.')] = textAt(text, path);
    }
    text = appendValue(text, ['hooks', event], hookGroup(event, commands[0]));
  }
  return { text: dropEmptied(text, stale, empties), empties };
}

/** The settings without our hook, or `undefined` if the file was made for it. */
export function unwire(settings: string, empties: Undo['empties']): string | undefined {
  const ours = ourHandlersIn(settings);
  if (ours.length === 0) return settings;
  const text = dropEmptied(removeHandlers(settings, ours), ours, empties);
  return isEmptyAt(text, []) ? empties[''] : text;
}

/** The timeout is not compared: a user may have raised it. */
export function isWiredAs(handler: Handler, event: EventName, commands: readonly string[]): boolean {
  const groups = commands.map((command) => hookGroup(event, command));
  const isSame = groups.some(
    ({ matcher, hooks }) => matcher === handler.matcher && hooks[0]?.command === handler.command,
  );
  return handler.event === event && isSame && !handler.isHampered;
}

// Last first, so that each removal leaves the places of the others as they were.
function removeHandlers(text: string, handlers: readonly Handler[]): string {
  return handlers.reduceRight((edited, handler) => removeAt(edited, removalPath(handler)), text);
}

/** Takes out the lists and objects that held only `removed`, unless they were there before us. */
function dropEmptied(text: string, removed: readonly Handler[], empties: Undo['empties']): string {
  const paths = [...removed.map(({ event }) => ['hooks', event]), ['hooks']];
  return paths.reduce((edited, path) => {
    if (!isEmptyAt(edited, path)) return edited;
    const original = empties[path.join('.')];
    return original === undefined ? removeAt(edited, path) : replaceText(edited, path, original);
  }, text);
}
