import { createConnection } from 'vscode-languageserver/node';
import { runServer } from './server.ts';

/** The server for other editors. It has the standard protocol, and none of the VS Code client's own requests. */
export function runServerOnStandardStreams(): void {
  runServer(() => createConnection(process.stdin, process.stdout));
}
