import {
  decideUnchecked,
  findProjectFolder,
  handleEvent,
  type HookContext,
  type HookEvent,
  type HookRule,
  loadContext,
  needsLook,
  type Transcript,
} from '../hook/index.ts';
import { type Environment, type JsonObject, LIMITS, MEGABYTE, messageOf, parseJsonObject } from '../system/index.ts';
import { type HookInput, type HostAdapter, NO_REPLY, type Reply } from './adapter.ts';
import { adapterNamed, asHost, hostOf } from './adapters.ts';
import type { AgentName } from './names.ts';

/** What differs between the hook's two bundles. */
export interface Engine {
  /** Undefined for an event that it leaves to the other. */
  readonly rulesFor: (event: HookEvent) => readonly HookRule[] | undefined;
  /** It also leaves a command that the guard must look at. */
  readonly lacksLooks?: boolean;
  readonly openTranscript?: (
    agent: AgentName,
    event: HookEvent,
    env: Environment,
    payload: JsonObject,
  ) => Transcript | undefined;
  /** Adds what only the transcript tells. Undefined when the event cannot be judged without it. */
  readonly complete?: (event: HookEvent, context: HookContext) => HookEvent | undefined;
}

const TOO_LARGE = `the event is larger than the limit of ${LIMITS.hookEventBytes / MEGABYTE} MB`;
const NO_MESSAGE = 'the transcript, which alone holds the closing message, could not be read';

const HEADER_FIELD =
  /"(hook_?event_?name|permission_mode|prompt_id|turn_id|timestamp|cursor_version)"\s*:\s*"([^"\\]{1,40})"/gi;

/** Answers one event in the form of the host that sent it. Undefined, and nothing is stored, without rules for it. */
export function answer(engine: Engine, input: HookInput, env: Environment, hookFolder: string): Reply | undefined {
  const named = adapterNamed(input.lastWord);
  try {
    const payload = (input.overLimit ? skimPayload(input.text) : parseJsonObject(input.text)) ?? {};
    const adapter = named ?? hostOf(payload, env);
    named?.remember?.(payload, env);
    const startFolder = adapter.startFolder(env);
    const sent = adapter.readEvent(payload, startFolder ?? process.cwd());
    if (!sent || (!named && adapter.leavesToOwnEntry?.(sent, hookFolder, env))) return NO_REPLY;
    const rules = engine.rulesFor(sent);
    if (!rules) return undefined;

    const host = asHost(adapter, (event) => engine.openTranscript?.(adapter.name, event, env, payload));
    const projectFolder = findProjectFolder(startFolder ?? sent.cwd, env, hookFolder);
    const context = loadContext({ host, env, projectFolder, hookFolder });
    const request = adapter.requestHistory?.(payload);
    if ((engine.lacksLooks ?? request) && !input.overLimit && needsLook(sent, context)) return request;
    const whole = adapter.reliesOnTranscript && engine.complete ? engine.complete(sent, context) : sent;
    const event = withDelivery(whole ?? sent, adapter, input, hookFolder);
    const whyUnchecked = input.overLimit ? TOO_LARGE : whole ? undefined : NO_MESSAGE;
    return adapter.replyTo(event, handleEvent(event, context, rules, whyUnchecked), env);
  } catch (error) {
    const payload = skimPayload(input.text);
    const adapter = named ?? hostOf(payload, env);
    const event = adapter.readEvent(payload, '');
    return event ? adapter.replyTo(event, decideUnchecked(event, messageOf(error)), env) : NO_REPLY;
  }
}

function withDelivery(
  event: HookEvent,
  adapter: HostAdapter,
  { text, lastWord }: HookInput,
  folder: string,
): HookEvent {
  if (!adapter.mayRepeatEvents) return event;
  return { ...event, delivery: { eventId: event.delivery?.eventId ?? text, entry: `${folder} ${lastWord ?? ''}` } };
}

/** Enough of a payload to answer it, from text that may be cut short. A quote inside a JSON string never matches. */
function skimPayload(text: string): JsonObject {
  const fields = Array.from(text.matchAll(HEADER_FIELD), ([, key = '', value]) => [key, value] as const);
  return Object.fromEntries(fields.reverse());
}
