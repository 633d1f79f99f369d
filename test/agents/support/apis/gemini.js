// Google's Gemini API.
import { textIn } from './text.js';

export const path = /:streamGenerateContent$/;

export function read({ contents, tools = [] }) {
  const wordsOf = (part) => (part.functionResponse ? Object.values(part.functionResponse.response) : part);
  return {
    messages: contents.map(({ role, parts }) => ({ isReply: role === 'model', text: textIn(parts.map(wordsOf)) })),
    hasTools: tools.some((tool) => tool.functionDeclarations?.length > 0),
  };
}

export function* stream(blocks) {
  const parts = blocks.map(({ text, name, input }) => (name ? { functionCall: { name, args: input } } : { text }));
  yield {
    candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 50, candidatesTokenCount: 5, totalTokenCount: 55 },
  };
}
