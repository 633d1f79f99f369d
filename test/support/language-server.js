import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { SERVER } from './programs.js';
import { scratchEnvironment, scratchFolder } from './scratch.js';

/** Marks the cursor in the text given to `open` and `edit`. */
export const CURSOR = '‸';

const CAPABILITIES = {
  workspace: {
    configuration: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
  },
  textDocument: { completion: { completionItem: { snippetSupport: true } } },
};

export function uriOf(path) {
  return pathToFileURL(path).href;
}

/**
 * Starts the built server and plays the editor. Call `stop` when done.
 * `settings` is the `truthgate` section, or a function from a document's URI to it.
 */
export async function startServer({
  folder = scratchFolder(),
  folders = [folder],
  env = scratchEnvironment(),
  args = [SERVER, '--stdio'],
  settings = {},
  ...initializeParams
} = {}) {
  const usesIpc = args.includes('--node-ipc');
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit', ...(usesIpc ? ['ipc'] : [])] });
  const connection = usesIpc
    ? createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child))
    : createMessageConnection(child.stdout, child.stdin);
  const published = new EventEmitter();
  const server = {
    child,
    folder: folders[0],
    settings,
    /** For `sendRequest` with a cancellation token, `onProgress` and the like. */
    connection,
    registrations: [],
    request: (method, params) => connection.sendRequest(method, params),
    notify: (method, params) => connection.sendNotification(method, params),
    /** Opens `name`, which is relative to the first folder unless it is a URI. Nothing is written to disk. */
    open(name, text, languageId = name.endsWith('.txt') ? 'truthgate-pack' : 'yaml') {
      const uri = /^\w\w+:/.test(name) ? name : uriOf(join(server.folder, name));
      return new EditedDocument(server, published, uri, languageId, text);
    },
    async stop() {
      const exited = once(child, 'exit');
      await server.request('shutdown');
      await server.notify('exit');
      const [status] = await exited;
      connection.dispose();
      return status;
    },
  };
  connection.onNotification('textDocument/publishDiagnostics', (params) => published.emit(params.uri, params));
  connection.onRequest(
    'client/registerCapability',
    (params) => void server.registrations.push(...params.registrations),
  );
  connection.onRequest('workspace/configuration', ({ items }) =>
    items.map(({ scopeUri }) => (typeof server.settings === 'function' ? server.settings(scopeUri) : server.settings)),
  );
  connection.listen();

  const workspaceFolders = folders.map((path) => ({ uri: uriOf(path), name: path }));
  const { capabilities } = await server.request('initialize', {
    processId: process.pid,
    rootUri: null,
    workspaceFolders,
    capabilities: CAPABILITIES,
    ...initializeParams,
  });
  await server.notify('initialized', {});
  return Object.assign(server, { capabilities });
}

class EditedDocument {
  version = 0;
  /** The latest `publishDiagnostics` parameters, if any came. */
  latest;

  constructor(server, published, uri, languageId, marked) {
    Object.assign(this, { server, published, uri });
    published.removeAllListeners(uri).on(uri, (params) => (this.latest = params));
    this.setText(marked);
    server.notify('textDocument/didOpen', { textDocument: { uri, languageId, version: 0, text: this.text } });
  }

  setText(marked) {
    this.text = marked.replace(CURSOR, '');
    this.model = TextDocument.create(this.uri, '', this.version, this.text);
    this.position = this.model.positionAt(Math.max(0, marked.indexOf(CURSOR)));
  }

  edit(marked) {
    this.version++;
    this.setText(marked);
    const textDocument = { uri: this.uri, version: this.version };
    this.server.notify('textDocument/didChange', { textDocument, contentChanges: [{ text: this.text }] });
  }

  /** Applies a code action, a completion item or a list of text edits, and returns the new text. */
  apply(change) {
    const edits = change.edit?.changes[this.uri] ?? [change.textEdit ?? change].flat();
    this.edit(TextDocument.applyEdits(this.model, edits));
    return this.text;
  }

  /** Waits for diagnostics of the current text that satisfy `accept`. */
  async diagnostics(accept = () => true) {
    const isCurrent = () => this.latest && (this.latest.version ?? this.version) === this.version;
    while (!isCurrent() || !accept(this.latest.diagnostics)) await once(this.published, this.uri);
    return this.latest.diagnostics;
  }

  /** Sends `textDocument/<feature>` for this document, at the cursor. */
  ask(feature, params) {
    const here = { textDocument: { uri: this.uri }, position: this.position };
    return this.server.request(`textDocument/${feature}`, { ...here, ...params });
  }

  codeActions(range = { start: this.position, end: this.position }) {
    return this.ask('codeAction', { range, context: { diagnostics: [] } });
  }

  textIn(range) {
    return this.model.getText(range);
  }

  close() {
    return this.server.notify('textDocument/didClose', { textDocument: { uri: this.uri } });
  }
}
