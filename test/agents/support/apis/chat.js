// OpenAI's Chat Completions API.
import { textIn } from './text.js';

export const path = /^\/v1\/chat\/completions$/;

export function read({ messages, tools = [] }) {
  return {
    messages: messages.map((message) => ({ isReply: message.role === 'assistant', text: textIn(message) })),
    hasTools: tools.length > 0,
  };
}

export function* stream(blocks, { model, serial }) {
  const head = { id: `chatcmpl-${serial}`, object: 'chat.completion.chunk', created: 1, model };
  const chunk = (delta, finish_reason = null) => ({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  yield chunk({ role: 'assistant' });
  let calls = 0;
  for (const { text, name, input } of blocks) {
    if (name) {
      const call = { index: calls, id: `call_${serial}_${calls++}`, type: 'function' };
      yield chunk({ tool_calls: [{ ...call, function: { name, arguments: JSON.stringify(input) } }] });
    } else {
      yield chunk({ content: text });
    }
  }
  const usage = { prompt_tokens: 50, completion_tokens: 5, total_tokens: 55 };
  yield { ...chunk({}, calls > 0 ? 'tool_calls' : 'stop'), usage };
  yield '[DONE]';
}
