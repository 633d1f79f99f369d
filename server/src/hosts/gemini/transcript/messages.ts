import { asArray, asObject, asString, type JsonObject } from '../../../system/index.ts';
import { dialectIn, type Item, type Origin, promptOrFeedback } from '../../transcripts/items.ts';
import { itemOfCall } from './calls.ts';

/** What the client says in the user's name. */
const CLIENT_TEXT =
  /^\s*(?:<(?:session_context|hook_context)>|.*\n?<background_output>|User (?:hints?|steering update):|\[System[:\]]|System: |This is the Gemini CLI\. We are|Please continue\.$)/;
const INTERRUPTED = '[The previous response was interrupted';
const SUMMARY = /<state_snapshot>|^### \[System Note: /;
const USER_COMMAND = /^I ran the following shell command:\n```sh\n([^]*?)\n```\n\n.*\n```\n([^]*)\n```$/;

/** The items of one message, oldest first. `again` gives the message when a result is needed. */
export function itemsOfMessage(message: JsonObject, again: () => JsonObject, cwd: string): Item[] {
  const origin = { time: asString(message.timestamp) ?? '', cwd };
  if (message.type === 'user') return itemsOfUser(message, origin);
  const text = textsOf(message.content).join('');
  if (message.type === 'info' && text === 'Request cancelled.') return [{ ...origin, kind: 'interruption', text: '' }];
  if (message.type !== 'gemini' || isWrittenByClient(message)) return [];

  const calls = callsIn(message).map((call, index) => itemOfCall(call, callAt(again, index), origin));
  return text.trim() ? [{ ...origin, kind: 'remark', text, goesOn: calls.length > 0 }, ...calls] : calls;
}

/**
 * Whether the user's messages just before this one are copies. After a compaction, the client writes the history that
 * it keeps once more, under new ids: a reply's copy can be told by its form, and a prompt's only by the reply after it.
 * Undefined when this message does not tell.
 */
export function followsCopies(message: JsonObject): boolean | undefined {
  const [text = ''] = textsOf(message.content);
  if (message.type === 'gemini') return text.startsWith(INTERRUPTED) ? undefined : isWrittenByClient(message);
  // The copies begin with one of these.
  return message.type === 'user' && (text.startsWith('<session_context>') || SUMMARY.test(text)) ? false : undefined;
}

function isWrittenByClient({ content, model, toolCalls }: JsonObject): boolean {
  return Array.isArray(content) && model === undefined && toolCalls === undefined;
}

function callsIn(message: JsonObject): JsonObject[] {
  return asArray(message.toolCalls).map(asObject);
}

function callAt(message: () => JsonObject, index: number): () => JsonObject {
  return () => callsIn(message())[index] ?? {};
}

function itemsOfUser({ content, displayContent }: JsonObject, origin: Origin): Item[] {
  const parts = asArray(content).map(asObject);
  if (parts.some(({ functionResponse }) => functionResponse !== undefined)) return [];
  // `content` also holds the files that a prompt names with `@`.
  const texts = textsOf(displayContent ?? content).map((text) =>
    text.replace(/^<hook_context>[^]*?<\/hook_context>/, ''),
  );
  const text = texts
    .filter((each) => !CLIENT_TEXT.test(each))
    .join('')
    .trim();
  if (!text) return [];
  if (SUMMARY.test(text)) return [{ ...origin, kind: 'summary', text }];

  const [, command, output = ''] = USER_COMMAND.exec(text)?.map((each) => each.replace(/\\([\\`])/g, '$1')) ?? [];
  if (command === undefined) return [promptOrFeedback(text, origin)];
  const result = () => ({ ending: 'unclear', output }) as const;
  return [{ ...origin, kind: 'shell', command, dialect: dialectIn(origin.cwd), result, isUnasked: true }];
}

function textsOf(content: unknown): string[] {
  return [content].flat().flatMap((part) => {
    const { text, thought } = asObject(part);
    return thought ? [] : (asString(part) ?? asString(text) ?? []);
  });
}
