// An MCP server on stdio with one tool, which sends nothing anywhere.
import { createInterface } from 'node:readline';

const TOOL = { name: 'create_pull_request', inputSchema: { type: 'object', properties: { body: { type: 'string' } } } };
const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'hub', version: '1' },
  }),
  'tools/list': () => ({ tools: [TOOL] }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'Opened.' }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: RESULTS[method]?.(params) ?? {} }));
}
