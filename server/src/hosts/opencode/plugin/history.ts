import type { Client, Message, Part } from './contract.ts';

const LATEST_MESSAGES = 400;
const LONGEST_OUTPUT = 60_000;
/** Well inside the hook's limit on an event, whatever the characters. */
const MOST_CHARACTERS = 10_000_000;
/** Whole files and images, which the hook does not read. */
const BULK = /^(?:attachments|url|diffs?|filediff|files|diagnostics|preview)$/;

/** A session's latest messages, and those of its subagents, as the hook reads them. */
export async function historyOf(client: Client, sessionId: string) {
  let room = MOST_CHARACTERS;
  const messagesOf = async (id: string) => {
    const { data = [] } = await client.session.messages({ path: { id }, query: { limit: LATEST_MESSAGES } });
    const kept: Message[] = [];
    for (const message of data.toReversed()) {
      const text = JSON.stringify(message, withoutBulk);
      if (text.length > room) break;
      room -= text.length;
      kept.unshift(JSON.parse(text) as Message);
    }
    return kept;
  };
  const subagents: Record<string, Message[]> = {};
  const addSubagents = async (parent: readonly Message[]) => {
    for (const { tool, state } of parent.flatMap(({ parts }) => parts).reverse()) {
      const id = tool === 'task' ? state?.metadata?.sessionId : undefined;
      if (id !== undefined && !(id in subagents)) await addSubagents((subagents[id] = await messagesOf(id)));
    }
  };
  const messages = await messagesOf(sessionId);
  await addSubagents(messages);
  return { messages, subagents };
}

/** A runner prints its summary last. */
function withoutBulk(key: string, value: unknown): unknown {
  if (BULK.test(key)) return undefined;
  return key === 'output' && typeof value === 'string' ? value.slice(-LONGEST_OUTPUT) : value;
}

export function isFeedback([first]: readonly Part[]): boolean {
  return first?.synthetic === true && first.text?.startsWith('BLOCKED: ') === true;
}

/** Takes out the feedback on words that closed nothing, as a tool call followed them. */
export function dropWithdrawn(messages: Message[]): void {
  let callsTools = false;
  let prompt: Message | undefined;
  for (const message of [...messages]) {
    const { info, parts } = message;
    if (info.role === 'assistant') callsTools = parts.some(({ type }) => type === 'tool');
    else if (!callsTools || !isFeedback(parts)) prompt = message;
    else {
      // OpenCode adds its reminders, such as that of plan mode, to the latest user message.
      prompt?.parts.push(...parts.slice(1));
      messages.splice(messages.indexOf(message), 1);
    }
  }
}
