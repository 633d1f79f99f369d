// Settings that are valid JSON, and in which Claude Code would still not run our hook.
import { EVENT_NAMES } from '../hook/index.ts';
import { asArray, asObject, isObject, type JsonFile, type JsonObject } from '../system/index.ts';
import { lineOf } from './json-edit.ts';

/** A mistake in the shape of a file's hooks, as `path:line: cause`. */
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
