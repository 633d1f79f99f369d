import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { say, SUBAGENT_MARK } from './replies.js';

/**
 * Serves two scripts in the form of one of `apis/`. Such a module has the `path` that it answers, `read`, which gives a
 * request's `{ messages: [{ isReply, text }], hasTools }`, and `stream`, which gives the events of a reply.
 */
export async function startServer(api, { main, subagent }) {
  let served = 0;
  const server = createServer(async (request, response) => {
    if (!api.path.test(new URL(request.url, 'http://api').pathname)) return response.writeHead(404).end();
    const body = await json(request);
    const { messages, hasTools } = api.read(body);
    const isReply = (message) => message.isReply;
    const firstReply = messages.findIndex(isReply);
    const opening = firstReply < 0 ? messages : messages.slice(0, firstReply);
    const script = textOf(opening).includes(SUBAGENT_MARK) ? subagent : main;
    const news = textOf(messages.slice(messages.findLastIndex(isReply) + 1));
    // Clients also ask for titles and the like, and offer no tools when they do.
    const blocks = hasTools ? script.answer(news) : [say('Housekeeping.')];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of api.stream(blocks, { model: body.model, serial: ++served })) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

const textOf = (messages) => messages.map(({ text }) => text).join('\n');
