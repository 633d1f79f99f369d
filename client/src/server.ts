import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { LanguageClient, ProgressType, RevealOutputChannelOn, State, TransportKind } from 'vscode-languageclient/node';
import type { Method, ParamsOf, ProgressOf, ResultOf } from '../../server/src/lsp/protocol.ts';
import { log } from './log.ts';
import { linkToRulePage } from './rule-pages.ts';
import { PACK_SELECTOR, specSelector } from './workspace/specs.ts';

export interface RequestOptions<M extends Method> {
  readonly token?: vscode.CancellationToken;
  readonly onProgress?: (progress: ProgressOf<M>) => void;
}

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
      throw token.isCancellationRequested ? new vscode.CancellationError() : error;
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
        documentSelector: [...specSelector(), PACK_SELECTOR],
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
