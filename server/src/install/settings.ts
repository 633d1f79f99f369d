import { existsSync } from 'node:fs';
import { EVENT_NAMES } from '../hook/event.ts';
import { type JsonFile, readJsonFile } from '../system/json-file.ts';
import { asArray, asObject, asString, isObject, type JsonObject, parseJsonObject } from '../system/json.ts';
import { lineOf } from './json-edit.ts';

/** One hook in a settings file, and where it is. */
export interface Handler {
  readonly event: string;
  readonly groupIndex: number;
  readonly index: number;
  readonly matcher?: string;
  /** With its arguments, if it has any. */
  readonly command: string;
  readonly isAloneInGroup: boolean;
}

/** A file that is not there reads as `undefined`; one that Claude Code would discard throws a UserError. */
export function readSettings(path: string): JsonFile | undefined {
  return existsSync(path) ? readJsonFile(path) : undefined;
}

/** In file order. */
export function handlersIn(settingsText: string): Handler[] {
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
        })),
      ),
  );
}

export function ourHandlersIn(settingsText: string): Handler[] {
  return handlersIn(settingsText).filter(({ command }) => /(?:^|[\s"'/\\])truthgate[/\\]+hook\.cjs/.test(command));
}

/** What to take out to be rid of a handler: its whole group, if nothing else is in it. */
export function removalPath({ event, groupIndex, index, isAloneInGroup }: Handler): (string | number)[] {
  return isAloneInGroup ? ['hooks', event, groupIndex] : ['hooks', event, groupIndex, 'hooks', index];
}

/** Valid JSON in which our hooks would still not run, as `path:line: cause`. */
export function findMisshapenHooks(path: string, { text, value }: JsonFile): string | undefined {
  const at = (...steps: (string | number)[]) => `${path}:${lineOf(text, ['hooks', ...steps])}`;
  if (value.hooks === undefined) return undefined;
  if (!isObject(value.hooks)) return `${at()}: "hooks" must be an object, in curly braces.`;
  const { hooks } = value;
  const notAList = EVENT_NAMES.find((event) => hooks[event] !== undefined && !Array.isArray(hooks[event]));
  if (notAList) return `${at(notAList)}: "${notAList}" must be a list, in square brackets.`;

  const index = asArray(hooks.PreToolUse).findIndex((group) => !isWellFormed(asObject(group)));
  if (index < 0) return undefined;
  return (
    `${at('PreToolUse', index)}: this PreToolUse entry is malformed, which makes Claude Code drop the file's hooks. ` +
    'Write it like {"matcher": "Bash", "hooks": [{"type": "command", "command": "..."}]}.'
  );
}

function isWellFormed({ matcher = '', hooks }: JsonObject): boolean {
  const isHandler = ({ type, command, timeout = 1 }: JsonObject) =>
    typeof type === 'string' && (type !== 'command' || typeof command === 'string') && typeof timeout === 'number';
  return typeof matcher === 'string' && Array.isArray(hooks) && hooks.map(asObject).every(isHandler);
}

function commandOf({ command, args }: JsonObject): string {
  return [command, ...asArray(args)].filter((word) => typeof word === 'string').join(' ');
}
