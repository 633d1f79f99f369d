// An MCP server with one tool, which sends nothing anywhere.
import { serveTool } from '../support/mcp.js';

await serveTool('create_pull_request', { body: { type: 'string' } }, () => 'Opened.');
