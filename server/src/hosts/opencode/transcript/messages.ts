import { asArray, asObject, asString, type JsonObject } from '../../../system/index.ts';
import { type Item, type Origin, promptOrFeedback } from '../../transcripts/items.ts';
import { itemOfCall, timeOf } from './calls.ts';
import { FileTexts } from './file-texts.ts';

interface Message {
  readonly info: JsonObject;
  readonly parts: readonly JsonObject[];
}

const FINISHED_TASK = /^<task id="(\w+)" state="(?:completed|error)"/;
const USER_COMMAND = 'The following tool was executed by the user';

/** The items of a session's `{info, parts}` messages, both oldest first. */
export function itemsOfMessages(values: readonly unknown[], folder: string): Item[] {
  const messages = values
    .map(asObject)
    .map(({ info, parts }) => ({ info: asObject(info), parts: asArray(parts).map(asObject) }));
  const texts = new FileTexts();
  let reply: Message | undefined;
  return messages.flatMap((message, index) => {
    const { role, time, path } = message.info;
    const origin = { time: timeOf(asObject(time).created) ?? '', cwd: asString(asObject(path).cwd) ?? folder };
    if (role === 'user') return repeatsPrompt(messages, index) ? [] : itemsOfUser(message, reply, origin);
    if (role !== 'assistant') return [];
    reply = message;
    const isUnasked = messages[index - 1]?.parts[0]?.text === USER_COMMAND;
    const items = itemsOfReply(message, texts, origin);
    return items.map((item) => (item.kind === 'shell' ? { ...item, isUnasked } : item));
  });
}

/** When a prompt overflows the context, the client compacts and then sends it again. */
function repeatsPrompt(messages: readonly Message[], index: number): boolean {
  return messages[index - 2]?.parts.some(({ type, overflow }) => type === 'compaction' && overflow === true) ?? false;
}

function itemsOfUser({ parts }: Message, reply: Message | undefined, origin: Origin): Item[] {
  const typed = parts.flatMap(({ type, text, prompt, synthetic, ignored }) =>
    synthetic || ignored ? [] : (asString(type === 'subtask' ? prompt : text) ?? []),
  );
  if (typed.length > 0) return [{ ...origin, kind: 'prompt', text: typed.join('\n') }];

  const text = asString(parts[0]?.text) ?? '';
  const agentId = FINISHED_TASK.exec(text)?.[1];
  if (agentId)
    return [{ ...origin, kind: 'delegation', agentId, finishedAt: origin.time, report: text, isUnasked: true }];
  const speech = promptOrFeedback(text, origin);
  // Feedback on words that a tool call followed was withdrawn, and the model never saw it.
  return speech.kind === 'feedback' && !(reply && callsTool(reply)) ? [speech] : [];
}

function itemsOfReply(message: Message, texts: FileTexts, origin: Origin): Item[] {
  const { info, parts } = message;
  const isUnfinished = info.finish === undefined && asObject(info.time).completed === undefined;
  const goesOn = callsTool(message) || isUnfinished || info.error !== undefined;
  const items = parts.flatMap((part): Item | [] => {
    if (part.type === 'tool') return itemOfCall(part, texts, origin);
    const text = part.type === 'text' && !part.synthetic ? asString(part.text) : undefined;
    if (!text?.trim()) return [];
    const time = timeOf(asObject(part.time).start) ?? origin.time;
    return { ...origin, time, kind: info.summary === true ? 'summary' : 'remark', text, goesOn };
  });
  const wasStopped = asObject(info.error).name === 'MessageAbortedError';
  return wasStopped ? [...items, { ...origin, kind: 'interruption', text: '' }] : items;
}

function callsTool({ parts }: Message): boolean {
  return parts.some(({ type }) => type === 'tool');
}
