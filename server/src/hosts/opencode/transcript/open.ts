import type { HookEvent, Transcript } from '../../../hook/index.ts';
import { asArray, asObject, asString, type Environment, type JsonObject, lazy } from '../../../system/index.ts';
import { type ItemSource, transcriptOfItems } from '../../transcripts/item-entries.ts';
import { itemsOfMessages } from './messages.ts';

/** The plugin sends the session's messages with the event, and those of its subagents by their session ids. */
export function openTranscript(event: HookEvent, _env: Environment, payload: JsonObject): Transcript | undefined {
  const cwd = asString(payload.cwd) ?? event.cwd;
  const own = sourceOf(payload.messages, cwd);
  return own && transcriptOfItems(own, (id) => sourceOf(asObject(payload.subagents)[id], cwd));
}

function sourceOf(value: unknown, cwd: string): ItemSource | undefined {
  const messages = asArray(value);
  const { role } = asObject(asObject(messages[0]).info);
  if (role !== 'user' && role !== 'assistant') return undefined;
  return lazy(() => {
    const items = itemsOfMessages(messages, cwd).reverse();
    // Only the latest messages may have been sent. The ledger knows an excerpt by its start with the agent's words.
    return role === 'user' ? items : [...items, { kind: 'remark', text: '', time: '', cwd }];
  });
}
