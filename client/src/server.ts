import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import {
  ErrorCodes,
  LanguageClient,
  ProgressType,
  ResponseError,
  RevealOutputChannelOn,
  State,
  TransportKind,
} from 'vscode-languageclient/node';
import type { Method, ParamsOf, ProgressOf, ResultOf } from '../../server/src/lsp/protocol.ts';
import { mayHaveHook } from './host-paths.ts';
import { log, quietly, throwIfCancelled } from './messages.ts';
import { linkToRulePage } from './rule-pages.ts';
import { watchFiles } from './workspace/files.ts';
import { findSpecs, isPack, isSpec, PACK_SELECTOR, specPatterns, specSelector } from './workspace/specs.ts';

interface RequestOptions<M extends Method> {
  readonly token?: vscode.CancellationToken;
  readonly onProgress?: (progress: ProgressOf<M>) => void;
}

const CONNECTION_LOST: readonly number[] = [
  ErrorCodes.PendingResponseRejected,
  ErrorCodes.ConnectionInactive,
  ErrorCodes.MessageWriteError,
];
const NEVER_CANCELLED = new vscode.CancellationTokenSource().token;

/** The language server. It is not started until something needs it. */
export class Server {
  private client: Promise<LanguageClient> | undefined;
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;

  constructor(private readonly modulePath: string) {}

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  start(): Promise<LanguageClient> {
    return (this.client ??= this.launch());
  }

  async restart(): Promise<void> {
    // Requests that come in meanwhile wait for the new server.
    this.client = this.stop().then(() => this.launch());
    await this.client;
  }

  async stop(): Promise<void> {
    const stopping = this.client;
    this.client = undefined;
    try {
      await (await stopping)?.dispose();
    } catch (error) {
      log().warn('The server did not stop cleanly.', error);
    }
  }

  async request<M extends Method>(
    method: M,
    params: ParamsOf<M>,
    { token = NEVER_CANCELLED, onProgress }: RequestOptions<M> = {},
  ): Promise<ResultOf<M>> {
    const client = await this.start();
    if (client.state === State.Stopped) throw new Error('The server has stopped. Run "Truthgate: Restart Server".');
    const progressToken = randomUUID();
    const listening = onProgress && client.onProgress(new ProgressType<ProgressOf<M>>(), progressToken, onProgress);
    try {
      return await client.sendRequest<ResultOf<M>>(method, { ...params, progressToken }, token);
    } catch (error) {
      throwIfCancelled(token);
      if (!(error instanceof ResponseError && CONNECTION_LOST.includes(error.code))) throw error;
      throw new Error('The server was restarted or stopped before it had finished. Try again.', { cause: error });
    } finally {
      listening?.dispose();
    }
  }

  private async launch(): Promise<LanguageClient> {
    const client = new LanguageClient(
      'truthgate',
      'Truthgate',
      { module: this.modulePath, transport: TransportKind.ipc },
      {
        documentSelector: [...specSelector(), ...PACK_SELECTOR],
        outputChannel: log(),
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: { handleDiagnostics: (uri, diagnostics, next) => next(uri, diagnostics.map(linkToRulePage)) },
      },
    );
    await client.start();
    log().info('The server has started.');
    this.started.fire();
    return client;
  }
}

/**
 * Starts the server once the workspace has a use for it, and again whenever what counts as a spec changes. It calls
 * `onSpecChange` when a spec may have appeared.
 */
export function manageServer(server: Server, onSpecChange: () => void): vscode.Disposable {
  const startIfNeeded = async () => {
    if (!server.isStarted && (await isNeeded())) await server.start();
  };
  const noteSpec = () => void quietly(startIfNeeded().then(onSpecChange));
  const watchForSpecs = () => vscode.Disposable.from(...specPatterns().map((pattern) => watchFiles(pattern, noteSpec)));
  let specWatcher = watchForSpecs();
  // A client's document selector is fixed when it starts.
  const reselect = () => {
    specWatcher.dispose();
    specWatcher = watchForSpecs();
    void quietly(server.isStarted ? server.restart() : startIfNeeded());
  };

  void quietly(startIfNeeded());
  return vscode.Disposable.from(
    new vscode.Disposable(() => void specWatcher.dispose()),
    vscode.workspace.onDidOpenTextDocument((document) => {
      if (isOurs(document)) noteSpec();
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(reselect),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('truthgate.specFiles')) reselect();
    }),
  );
}

async function isNeeded(): Promise<boolean> {
  return vscode.workspace.textDocuments.some(isOurs) || workspaceMayHaveHook() || (await findSpecs()).length > 0;
}

export function workspaceMayHaveHook(): boolean {
  return (vscode.workspace.workspaceFolders ?? []).some(({ uri }) => mayHaveHook(uri.fsPath));
}

function isOurs(document: vscode.TextDocument): boolean {
  return isSpec(document) || isPack(document);
}
