import { fileURLToPath } from 'node:url';
import {
  type CancellationToken,
  type Connection,
  LSPErrorCodes,
  ProgressType,
  ResponseError,
  type TextDocuments,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { isInternal, messageOf } from '../../system/index.ts';
import type { Method, ParamsOf } from '../protocol.ts';
import { approveBlock, listBlocks } from './blocks.ts';
import { checkPackName } from './create-pack.ts';
import { fileState } from './file-state.ts';
import type { Query } from './handler.ts';
import { JOBS } from './job-process.ts';
import { runJob } from './job.ts';
import { listSessions } from './sessions.ts';
import { listChecks } from './specs.ts';
import { tryHook } from './try-hook.ts';

/** Adds the requests of protocol.ts to a server. */
export function registerRequests(connection: Connection, documents: TextDocuments<TextDocument>): void {
  function answer<M extends Method>(method: M, query: Query<M>): void {
    connection.onRequest(method, (params: ParamsOf<M>) =>
      respond(() => query(params, { env: process.env, unsaved: textsByPath(documents) })),
    );
  }
  answer('truthgate/listChecks', listChecks);
  answer('truthgate/fileState', fileState);
  answer('truthgate/listBlocks', listBlocks);
  answer('truthgate/approveBlock', approveBlock);
  answer('truthgate/listSessions', listSessions);
  answer('truthgate/tryHook', tryHook);
  answer('truthgate/checkPackName', checkPackName);

  for (const method of Object.keys(JOBS) as (keyof typeof JOBS)[]) {
    connection.onRequest(method, (params: { progressToken?: string }, token: CancellationToken) => {
      const { progressToken } = params;
      const onProgress = (progress: unknown) => {
        if (progressToken !== undefined) void connection.sendProgress(new ProgressType(), progressToken, progress);
      };
      return respond(() => runJob({ method, params }, token, onProgress));
    });
  }
}

async function respond(work: () => unknown): Promise<unknown> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof ResponseError) throw error;
    const kind = isInternal(error) ? 'Internal error: ' : '';
    throw new ResponseError(LSPErrorCodes.RequestFailed, kind + messageOf(error));
  }
}

function textsByPath(documents: TextDocuments<TextDocument>): Map<string, string> {
  const files = documents.all().filter(({ uri }) => uri.startsWith('file:'));
  return new Map(files.map((document) => [fileURLToPath(document.uri), document.getText()]));
}
