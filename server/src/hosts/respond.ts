// The entry of dist/hook-engine.cjs.
import {
  decideUnchecked,
  findProjectFolder,
  handleEvent,
  type HookEvent,
  type HookRule,
  loadContext,
  RULES,
} from '../hook/index.ts';
import {
  type Environment,
  type JsonObject,
  LIMITS,
  MEGABYTE,
  messageOf,
  parseJsonObject,
  type StandardInput,
} from '../system/index.ts';
import type { HostAdapter, Reply } from './adapter.ts';
import { claudeCode } from './claude/host.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';

/** The host of an event that no host sent, such as one that `judge` makes up, or that none recognises. */
const DEFAULT_HOST = claudeCode;

/** The first that recognises a payload reads it. */
const HOSTS = [claudeCode, cursor, copilot];

const NO_REPLY: Reply = { stdout: '', stderr: '', exitCode: 0 };
const TOO_LARGE = `the event is larger than the limit of ${LIMITS.hookEventBytes / MEGABYTE} MB`;

const HEADER_FIELD =
  /"(hook_?event_?name|permission_mode|prompt_id|timestamp|cursor_version)"\s*:\s*"([^"\\]{1,40})"/gi;

/** Answers one event in the form of the host that sent it. */
export function respond(input: StandardInput, env: Environment, hookFolder: string): Reply {
  return respondBy(() => RULES, input, env, hookFolder) ?? NO_REPLY;
}

/** Undefined, and nothing is stored, where `rulesFor` gives no rules. */
export function respondBy(
  rulesFor: (event: HookEvent) => readonly HookRule[] | undefined,
  { text, overLimit }: StandardInput,
  env: Environment,
  hookFolder: string,
): Reply | undefined {
  try {
    const payload = (overLimit ? skimPayload(text) : parseJsonObject(text)) ?? {};
    const host = hostOf(payload);
    const startFolder = host.startFolder(env);
    const event = host.readEvent(payload, startFolder ?? process.cwd());
    if (!event) return NO_REPLY;
    const rules = rulesFor(event);
    if (!rules) return undefined;

    const projectFolder = findProjectFolder(startFolder ?? event.cwd, env, hookFolder);
    const context = loadContext({ host, env, projectFolder, hookFolder });
    return host.replyTo(event, handleEvent(event, context, rules, overLimit ? TOO_LARGE : undefined));
  } catch (error) {
    const payload = skimPayload(text);
    const host = hostOf(payload);
    const event = host.readEvent(payload, '');
    return event ? host.replyTo(event, decideUnchecked(event, messageOf(error))) : NO_REPLY;
  }
}

export function hostOf(payload: JsonObject): HostAdapter {
  return HOSTS.find((host) => host.recognises(payload)) ?? DEFAULT_HOST;
}

/** Enough of a payload to answer it, from text that may be cut short. A quote inside a JSON string never matches. */
function skimPayload(text: string): JsonObject {
  const fields = Array.from(text.matchAll(HEADER_FIELD), ([, key = '', value]) => [key, value] as const);
  return Object.fromEntries(fields.reverse());
}
