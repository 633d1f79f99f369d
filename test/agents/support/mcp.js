import { createInterface } from 'node:readline';

/** Serves one MCP tool on stdio. `call` gives the text of its result. */
export async function serveTool(name, properties, call) {
  const results = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'hub', version: '1' },
    }),
    'tools/list': () => ({ tools: [{ name, inputSchema: { type: 'object', properties } }] }),
    'tools/call': (params) => ({ content: [{ type: 'text', text: call(params.arguments) }] }),
  };
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method]?.(params) ?? {} }));
  }
}
