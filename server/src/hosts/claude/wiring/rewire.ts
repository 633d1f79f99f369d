import type { EventName } from '../../../hook/index.ts';
import { appendValue, isEmptyAt, removeAt, replaceText, textAt } from '../../../system/index.ts';
import { commandLine } from './command-line.ts';
import { hookGroup, type HookHandler, listensTo, ourHandlersIn, removalPath } from './handlers.ts';
import type { Undo } from './undo.ts';

export interface Wired {
  readonly text: string;
  readonly empties: Undo['empties'];
}

const NEW_SETTINGS = '{}\n';

/** Settings in which exactly `events` run our hook. An entry keeps its place, and a timeout that the user raised. */
export function wire(
  settings: string | undefined,
  events: readonly EventName[],
  command: string,
  knownEmpties: Undo['empties'],
): Wired {
  let text = settings?.trim() ? settings : NEW_SETTINGS;
  const empties = { ...knownEmpties };
  if (settings !== undefined && isEmptyAt(text, [])) empties[''] = settings;

  const ours = ourHandlersIn(text);
  const kept: HookHandler[] = [];
  for (const event of events) {
    // With `args`, the command is the name of a program and not a line.
    const handler = ours.find((each) => listensTo(event, each) && textAt(text, pathTo(each, 'args')) === undefined);
    if (!handler) continue;
    kept.push(handler);
    const line = commandLine(event, command);
    if (handler.command !== line) text = replaceText(text, pathTo(handler, 'command'), JSON.stringify(line));
  }
  const stale = ours.filter((handler) => !kept.includes(handler));
  text = removeHandlers(text, stale);

  for (const event of events.filter((needed) => !kept.some((handler) => handler.event === needed))) {
    for (const path of [['hooks'], ['hooks', event]]) {
      const wasFoundEmpty = isEmptyAt(text, path) && !stale.some((handler) => handler.event === event);
      if (wasFoundEmpty) empties[path.join('.')] = textAt(text, path);
    }
    text = appendValue(text, ['hooks', event], hookGroup(event, command));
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

function pathTo({ event, groupIndex, index }: HookHandler, key: string): (string | number)[] {
  return ['hooks', event, groupIndex, 'hooks', index, key];
}

// Last first, so that each removal leaves the places of the others as they were.
function removeHandlers(text: string, handlers: readonly HookHandler[]): string {
  return handlers.reduceRight((edited, handler) => removeAt(edited, removalPath(handler)), text);
}

/** Takes out the lists and objects that held only `removed`, unless they were there before us. */
function dropEmptied(text: string, removed: readonly HookHandler[], empties: Undo['empties']): string {
  const paths = [...removed.map(({ event }) => ['hooks', event]), ['hooks']];
  return paths.reduce((edited, path) => {
    if (!isEmptyAt(edited, path)) return edited;
    const original = empties[path.join('.')];
    return original === undefined ? removeAt(edited, path) : replaceText(edited, path, original);
  }, text);
}
