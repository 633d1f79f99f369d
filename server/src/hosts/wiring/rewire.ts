import { existsSync, lstatSync } from 'node:fs';
import type { RuleName } from '../../hook/index.ts';
import {
  appendValue,
  asArray,
  asObject,
  asString,
  insertText,
  isEmptyAt,
  isSameJson,
  readJsonFile,
  removeAt,
  replaceText,
  setValue,
  spreadAt,
  textAt,
} from '../../system/index.ts';
import {
  handlersIn,
  type HookEntry,
  type HookHandler,
  itemOf,
  originalsIn,
  ourHandlersIn,
  pathOf,
  removalPath,
  ruleRunBy,
  standsFor,
} from './handlers.ts';
import { type InstallTarget, undoPath } from './target.ts';

/** What an install displaced in a settings file. Most installs only add, and keep no such record. */
interface Undo {
  /**
   * The text of what was empty, or on one line, until we added to it, by place: `` for the whole file, `hooks`, or
   * `hooks.Stop`. An empty `version` stands for one that we added.
   */
  readonly empties: Readonly<Partial<Record<string, string>>>;
  /** In the order in which they were taken out. */
  readonly replaced: readonly ReplacedEntry[];
}

interface ReplacedEntry {
  readonly event: string;
  readonly groupIndex: number;
  /** Its place in a group that it shared. Without it, `text` is a whole group. */
  readonly index?: number;
  readonly matcher?: string;
  readonly text: string;
}

const NEW_SETTINGS = '{}\n';

/** The texts of the settings and of the undo record after an install. `isVersioned` settings need `"version": 1`. */
export function textsWithHook(
  target: InstallTarget,
  settings: string | undefined,
  entries: readonly HookEntry[],
  { replaceNoVibes = false, isVersioned = false },
) {
  const earlier = readUndo(target);
  const wired = wire(settings, entries, earlier.empties, isVersioned);
  const { text, replaced } = replaceNoVibes ? removeOriginals(wired.text) : { ...wired, replaced: [] };
  const undo: Undo = { empties: wired.empties, replaced: [...earlier.replaced, ...replaced] };
  const isEmpty = Object.keys(undo.empties).length === 0 && undo.replaced.length === 0;
  return { settings: text, undo: isEmpty ? undefined : `${JSON.stringify(undo, null, 2)}\n` };
}

/** The text of the settings after an uninstall, unless the file is to go, and the Bash hooks that it puts back. */
export function textWithoutHook(
  target: InstallTarget,
  settings: string | undefined,
  { isVersioned = false } = {},
): { settings?: string; putBack: RuleName[] } {
  if (settings === undefined || ourHandlersIn(settings).length === 0) return { settings, putBack: [] };
  const { empties, replaced } = readUndo(target);
  const restored = replaced.reduceRight(restore, settings);
  // The user made the link, so the file stays even when it is now empty.
  const ifEmpty = lstatSync(target.settingsPath).isSymbolicLink() ? NEW_SETTINGS : undefined;
  const putBack = replaced.length > 0 ? originalsIn(restored) : [];
  return { settings: unwire(restored, empties, isVersioned) ?? ifEmpty, putBack };
}

/** Settings in which exactly `entries` run our hook. An entry keeps its place, and a timeout that the user raised. */
export function wire(
  settings: string | undefined,
  entries: readonly HookEntry[],
  knownEmpties: Undo['empties'],
  isVersioned = false,
): { text: string; empties: Undo['empties'] } {
  let text = settings?.trim() ? settings : NEW_SETTINGS;
  const empties = { ...knownEmpties };
  if (settings !== undefined && isBlank(text, isVersioned)) empties[''] = settings;
  // An entry is too long to share a line, and a formatter would object.
  const spread = (path: string[]) => {
    const spreadText = spreadAt(text, path);
    if (spreadText !== text) empties[path.join('.')] ??= path.length === 0 ? text : textAt(text, path);
    text = spreadText;
  };
  if (isVersioned && textAt(text, ['version']) === undefined) {
    spread([]);
    if (!isEmptyAt(text, [])) empties.version = '';
    text = setValue(text, ['version'], 1);
  }

  const ours = ourHandlersIn(text);
  const kept: HookHandler[] = [];
  for (const entry of entries) {
    // With `args`, the command is the name of a program and not a line.
    const handler = ours.find((each) => standsFor(entry, each) && each.fields.args === undefined);
    if (!handler) continue;
    kept.push(handler);
    const line = entry.handler.command;
    if (handler.command !== line) text = replaceText(text, [...pathOf(handler), 'command'], JSON.stringify(line));
  }
  const stale = ours.filter((handler) => !kept.includes(handler));
  text = removeHandlers(text, stale);

  for (const entry of entries) {
    if (kept.some((handler) => standsFor(entry, handler))) continue;
    spread([]);
    for (const path of [['hooks'], ['hooks', entry.event]]) {
      spread(path);
      const wasFoundEmpty = isEmptyAt(text, path) && !stale.some(({ event }) => event === entry.event);
      if (wasFoundEmpty) empties[path.join('.')] = textAt(text, path);
    }
    text = appendValue(text, ['hooks', entry.event], itemOf(entry));
  }
  return { text: dropEmptied(text, stale, empties), empties };
}

/** The settings without our hook, or `undefined` if the file was made for it. */
export function unwire(settings: string, empties: Undo['empties'], isVersioned = false): string | undefined {
  const ours = ourHandlersIn(settings);
  if (ours.length === 0) return settings;
  const text = dropEmptied(removeHandlers(settings, ours), ours, empties);
  const original = empties[''];
  if (isBlank(text, isVersioned)) return original?.trim() && !isBlank(original, isVersioned) ? text : original;
  const rest = empties.version === '' && textAt(text, ['version']) !== undefined ? removeAt(text, ['version']) : text;
  return original !== undefined && isSameJson(original, rest) ? original : rest;
}

function isBlank(text: string, isVersioned: boolean): boolean {
  return isEmptyAt(isVersioned && textAt(text, ['version']) !== undefined ? removeAt(text, ['version']) : text, []);
}

// Last first, so that each removal leaves the places of the others as they were.
function removeHandlers(text: string, handlers: readonly HookHandler[]): string {
  return handlers.reduceRight((edited, handler) => removeAt(edited, removalPath(handler)), text);
}

/** Takes out the lists and objects that held only `removed`, and gives the others the text that they had. */
function dropEmptied(text: string, removed: readonly HookHandler[], empties: Undo['empties']): string {
  const paths = [...removed.map(({ event }) => ['hooks', event]), ['hooks']];
  return paths.reduce((edited, path) => {
    const [original, now] = [empties[path.join('.')], textAt(edited, path)];
    const isAsBefore =
      original !== undefined && (isEmptyAt(original, []) ? isEmptyAt(edited, path) : isSameJson(original, now ?? ''));
    if (isAsBefore) return replaceText(edited, path, original);
    return isEmptyAt(edited, path) ? removeAt(edited, path) : edited;
  }, text);
}

function readUndo(target: InstallTarget): Undo {
  const { empties, replaced } = existsSync(undoPath(target)) ? readJsonFile(undoPath(target)).value : {};
  return {
    empties: Object.fromEntries(Object.entries(asObject(empties)).map(([place, text]) => [place, asString(text)])),
    replaced: asArray(replaced).filter(isReplacedEntry),
  };
}

function isReplacedEntry(value: unknown): value is ReplacedEntry {
  const { event, groupIndex, text } = asObject(value);
  return typeof event === 'string' && typeof groupIndex === 'number' && typeof text === 'string';
}

function removeOriginals(settingsText: string): { text: string; replaced: ReplacedEntry[] } {
  let text = settingsText;
  const replaced: ReplacedEntry[] = [];
  for (let handler = lastOriginal(text); handler; handler = lastOriginal(text)) {
    const { event, groupIndex, index, matcher, isAloneInGroup } = handler;
    const path = removalPath(handler);
    replaced.push({ event, groupIndex, ...(isAloneInGroup ? {} : { index, matcher }), text: textAt(text, path) ?? '' });
    text = removeAt(text, path);
  }
  return { text, replaced };
}

function restore(settingsText: string, { event, groupIndex, index, matcher, text }: ReplacedEntry): string {
  const listPath = ['hooks', event];
  const settings = textAt(settingsText, listPath) === undefined ? setValue(settingsText, listPath, []) : settingsText;
  if (index === undefined) return insertText(settings, listPath, groupIndex, text);

  const hasItsGroup = handlersIn(settings).some(
    (handler) => handler.event === event && handler.groupIndex === groupIndex && handler.matcher === matcher,
  );
  if (hasItsGroup) return insertText(settings, [...listPath, groupIndex, 'hooks'], index, text);
  return insertText(settings, listPath, groupIndex, JSON.stringify({ matcher, hooks: [JSON.parse(text)] }));
}

function lastOriginal(settingsText: string): HookHandler | undefined {
  return handlersIn(settingsText).findLast((handler) => ruleRunBy(handler) !== undefined);
}
