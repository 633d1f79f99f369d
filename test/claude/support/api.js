// A Messages API that gives scripted replies, and notes what the client said after each.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** Put it in a subagent's prompt, and that agent gets the subagent's replies. */
export const SUBAGENT_MARK = '[for the scripted subagent]';

export const say = (text) => ({ type: 'text', text });
export const use = (name, input) => ({ type: 'tool_use', name, input });

/** One agent's side of the conversation. `heard[n]` is what it was sent after its reply `n`. */
export class Script {
  heard = [];
  asked = 0;

  constructor(replies) {
    this.replies = replies;
  }

  answer(messages) {
    const news = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
    if (this.asked === 0) this.opening = textIn(news);
    else this.heard.push(textIn(news));
    return [this.replies[this.asked++] ?? say('The script is over.')].flat();
  }
}

export async function startApi({ main, subagent }) {
  let served = 0;
  const server = createServer(async (request, response) => {
    if (new URL(request.url, 'http://api').pathname !== '/v1/messages') return response.writeHead(404).end();
    const { messages, tools = [], model } = await json(request);
    const script = textIn(messages[0]).includes(SUBAGENT_MARK) ? subagent : main;
    // The client also asks for titles and the like, and offers no tools when it does.
    const blocks = tools.length > 0 ? script.answer(messages) : [say('Housekeeping.')];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of streamOf(blocks, model, ++served)) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

function* streamOf(blocks, model, serial) {
  const usage = { input_tokens: 50, output_tokens: 5 };
  yield {
    type: 'message_start',
    message: { id: `msg_${serial}`, type: 'message', role: 'assistant', model, content: [], usage },
  };
  for (const [index, { type, text, name, input }] of blocks.entries()) {
    const start = name ? { type, id: `toolu_${serial}_${index}`, name, input: {} } : { type, text: '' };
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

function textIn(content) {
  if (typeof content === 'string') return content;
  return Array.isArray(content) ? content.map(textIn).join('\n') : textIn(content.text ?? content.content ?? '');
}
