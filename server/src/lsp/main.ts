import { createConnection } from 'vscode-languageserver/node';
import { registerRequests } from './requests/index.ts';
import { runServer } from './server.ts';

// The library takes the transport from the arguments: --stdio or --node-ipc.
runServer(() => createConnection(), registerRequests);
