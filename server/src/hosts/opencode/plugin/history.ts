import type { Client, Message, Part } from './contract.ts';

const LATEST_MESSAGES = 400;
const LONGEST_TEXT = 20_000;

/** A session's latest messages, and those of its subagents, as the hook reads them. */
export async function historyOf(client: Client, sessionId: string) {
  const messages = await messagesOf(client, sessionId);
  const subagents: Record<string, Message[]> = {};
  const addSubagents = async (parent: readonly Message[]) => {
    for (const { tool, state } of parent.flatMap(({ parts }) => parts)) {
      const id = tool === 'task' ? state?.metadata?.sessionId : undefined;
      if (id !== undefined && !(id in subagents)) await addSubagents((subagents[id] = await messagesOf(client, id)));
    }
  };
  await addSubagents(messages);
  return { messages, subagents };
}

async function messagesOf(client: Client, id: string): Promise<Message[]> {
  const { data = [] } = await client.session.messages({ path: { id }, query: { limit: LATEST_MESSAGES } });
  return JSON.parse(JSON.stringify(data, withoutBulk)) as Message[];
}

/** Keeps the event within the hook's limit. A runner prints its summary last. */
function withoutBulk(key: string, value: unknown): unknown {
  if (/^(?:attachments|url|diffs|diagnostics|preview)$/.test(key)) return undefined;
  return key === 'output' && typeof value === 'string' ? value.slice(-LONGEST_TEXT) : value;
}

export function isFeedback([first]: readonly Part[]): boolean {
  return first?.synthetic === true && first.text?.startsWith('BLOCKED: ') === true;
}

/** The latest message that a person, or a parent agent, wrote. */
export function latestPrompt(messages: readonly Message[]): Message | undefined {
  return messages.findLast(
    ({ info, parts }) => info.role === 'user' && parts.some((part) => part.text && !part.synthetic),
  );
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
