// Anthropic's Messages API.
import { textIn } from './text.js';

export const path = /^\/v1\/messages$/;

export function read({ messages, tools = [] }) {
  return {
    messages: messages.map((message) => ({ isReply: message.role === 'assistant', text: textIn(message) })),
    hasTools: tools.length > 0,
  };
}

export function* stream(blocks, { model, serial }) {
  const usage = { input_tokens: 50, output_tokens: 5 };
  yield {
    type: 'message_start',
    message: { id: `msg_${serial}`, type: 'message', role: 'assistant', model, content: [], usage },
  };
  for (const [index, { text, name, input }] of blocks.entries()) {
    const start = name
      ? { type: 'tool_use', id: `toolu_${serial}_${index}`, name, input: {} }
      : { type: 'text', text: '' };
    const delta = name
      ? { type: 'input_json_delta', partial_json: JSON.stringify(input) }
      : { type: 'text_delta', text };
    yield { type: 'content_block_start', index, content_block: start };
    yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  yield {
    type: 'message_delta',
    delta: { stop_reason: blocks.some(({ name }) => name) ? 'tool_use' : 'end_turn' },
    usage,
  };
  yield { type: 'message_stop' };
}
