import { existsSync } from 'node:fs';
import type { EventName } from '../../hook/index.ts';
import {
  isObject,
  type JsonFile,
  type JsonObject,
  lineOf,
  messageOf,
  orUndefined,
  readJsonFile,
  UserError,
} from '../../system/index.ts';
import { type HookEntry, miswiredAmong, ourHandlersIn } from './handlers.ts';
import { textsWithHook, textWithoutHook } from './rewire.ts';
import type { InstallTarget } from './target.ts';
import { type AgentWiring, type DoctorFinding, error } from './wiring.ts';

interface JsonSettings {
  readonly entries: (target: InstallTarget, events: readonly EventName[]) => HookEntry[];
  /** The event that the agent sends before a shell command. */
  readonly sample: (command: string) => JsonObject;
  readonly allowsComments?: boolean;
  /** Its file must say `"version": 1`. */
  readonly isVersioned?: boolean;
}

/** The wiring of an agent that lists its hooks in a JSON file, and a test of whether it can read that file. */
export function jsonWiring({ entries, sample, allowsComments = false, isVersioned = false }: JsonSettings) {
  const read = ({ settingsPath: path }: Pick<InstallTarget, 'settingsPath'>) =>
    existsSync(path) ? withUsableHooks(path, readJsonFile(path, { allowsComments })) : undefined;
  const handlersOf = (target: InstallTarget) => ourHandlersIn(orUndefined(() => read(target))?.text ?? '');
  const wiring: Pick<AgentWiring, 'hasHook' | 'withHook' | 'withoutHook' | 'miswired' | 'sampleRun'> = {
    hasHook: (target) => handlersOf(target).length > 0,
    withHook: (target, events) => textsWithHook(target, read(target)?.text, entries(target, events), { isVersioned }),
    withoutHook: (target) => textWithoutHook(target, read(target)?.text, { isVersioned }),
    miswired: (target, events) => miswiredAmong(entries(target, events), handlersOf(target)),
    sampleRun(target, command, projectFolder) {
      const line = entries(target, ['PreToolUse'])[0]?.handler.command ?? '';
      return { line, variables: {}, input: JSON.stringify({ ...sample(command), cwd: projectFolder }) };
    },
  };
  const mistakesIn = (paths: readonly string[]): DoctorFinding[] =>
    paths.flatMap((settingsPath) => {
      try {
        read({ settingsPath });
        return [];
      } catch (mistake) {
        return error(`${messageOf(mistake)} No hook in this file runs.`);
      }
    });
  return { wiring, handlersOf, mistakesIn };
}

/** Another program's settings, of which a mistake loses only what they would have told. */
export function valueIn(path: string): JsonObject {
  return orUndefined(() => readJsonFile(path, { allowsComments: true }).value) ?? {};
}

function withUsableHooks(path: string, file: JsonFile): JsonFile {
  const { hooks = {} } = file.value;
  const at = (...steps: string[]) => `${path}:${lineOf(file.text, ['hooks', ...steps])}`;
  if (!isObject(hooks)) throw new UserError(`${at()}: "hooks" must be an object, in curly braces.`);
  // Gemini's older settings keep a few flags among the events.
  const notAList = Object.keys(hooks).find((key) => /[A-Z]|^stop$/.test(key) && !Array.isArray(hooks[key]));
  if (notAList) throw new UserError(`${at(notAList)}: "${notAList}" must be a list, in square brackets.`);
  return file;
}
