// The language server. It turns requests into calls of the layers below and formats their results; it decides nothing.
// Long jobs run in a child process and slow proofs in a thread, so that typing is never held up.
import { isMainThread } from 'node:worker_threads';
import { type Connection, TextDocuments, TextDocumentSyncKind } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createConnection } from 'vscode-languageserver/node';
import { VERSION } from '../system/index.ts';
import { Diagnostics } from './diagnostics.ts';
import { FEATURE_CAPABILITIES, registerFeatures } from './features.ts';
import { answerProofRequests } from './proof-thread.ts';
import { registerRequests } from './requests/register.ts';
import { Workspace } from './workspace.ts';

/**
 * The server for the VS Code client, with the requests of protocol.ts. The library takes the transport from the
 * arguments: --stdio or --node-ipc. The thread for slow proofs runs the same program, so it starts here too.
 */
export function serveClient(): void {
  if (isMainThread) serve(createConnection(), registerRequests);
  else answerProofRequests();
}

/** The server for other editors, with the standard protocol alone. */
export function serveStandardStreams(): void {
  if (isMainThread) serve(createConnection(process.stdin, process.stdout));
  else answerProofRequests();
}

function serve(connection: Connection, addRequests?: typeof registerRequests): void {
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(connection, documents);
  const diagnostics = new Diagnostics(connection, workspace);

  connection.onInitialize((params) => {
    workspace.initialize(params);
    return {
      serverInfo: { name: 'truthgate', version: VERSION },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
        ...FEATURE_CAPABILITIES,
      },
    };
  });
  connection.onInitialized(() => workspace.watch(() => diagnostics.refreshAll()));
  documents.onDidChangeContent(({ document }) => diagnostics.refresh(document.uri));
  documents.onDidSave(() => diagnostics.refreshAll());
  documents.onDidClose(({ document: { uri } }) => {
    workspace.forget(uri);
    diagnostics.close(uri);
  });
  registerFeatures(connection, workspace, diagnostics);
  addRequests?.(connection, documents);

  documents.listen(connection);
  connection.listen();
}
