// OpenAI's Responses API.
import { textIn } from './text.js';

export const path = /^\/v1\/responses$/;

export function read({ input, tools = [] }) {
  return {
    messages: input.map((item) => ({
      isReply: item.role === 'assistant' || item.type.endsWith('_call'),
      text: textIn(item),
    })),
    // For current models the tools are an item of the input.
    hasTools: tools.length > 0 || input.some((item) => item.tools?.length > 0),
  };
}

export function* stream(blocks, { serial }) {
  const id = `resp_${serial}`;
  yield { type: 'response.created', response: { id } };
  for (const [index, block] of blocks.entries()) {
    yield { type: 'response.output_item.done', output_index: index, item: itemOf(block, `${serial}_${index}`) };
  }
  const usage = { input_tokens: 50, output_tokens: 5, total_tokens: 55 };
  yield { type: 'response.completed', response: { id, usage } };
}

function itemOf({ text, name, input, namespace }, id) {
  if (!name) return { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text }] };
  const call = { call_id: `call_${id}`, name, namespace };
  if (typeof input === 'string') return { type: 'custom_tool_call', ...call, input };
  return { type: 'function_call', ...call, arguments: JSON.stringify(input) };
}
