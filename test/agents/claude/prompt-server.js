// An MCP server that stands in for the person at Claude Code's prompt. It notes each question in a file, and says yes.
import { appendFileSync } from 'node:fs';
import { serveTool } from '../support/mcp.js';

await serveTool('answer', { tool_name: { type: 'string' }, input: { type: 'object' } }, ({ input }) => {
  appendFileSync(process.argv[2], `${input.command}\n`);
  return JSON.stringify({ behavior: 'allow', updatedInput: input });
});
