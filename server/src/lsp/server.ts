import { isMainThread } from 'node:worker_threads';
import { type Connection, TextDocuments, TextDocumentSyncKind } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { VERSION } from '../system/index.ts';
import { Diagnostics } from './diagnostics.ts';
import { FEATURE_CAPABILITIES, registerFeatures } from './features.ts';
import { answerProofRequests } from './proof-thread.ts';
import { Workspace } from './workspace.ts';

type Extend = (connection: Connection, documents: TextDocuments<TextDocument>) => void;

/** The thread for slow proofs runs this same program with the same arguments, so it comes through here too. */
export function runServer(connect: () => Connection, extend?: Extend): void {
  if (isMainThread) serve(connect(), extend);
  else answerProofRequests();
}

function serve(connection: Connection, extend: Extend | undefined): void {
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
  extend?.(connection, documents);

  documents.listen(connection);
  connection.listen();
}
