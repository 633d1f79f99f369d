import type { Environment } from '../../system/index.ts';
import type { Method, ParamsOf, ProgressOf, ResultOf } from '../protocol.ts';

/** Answers one request. A UserError that it throws reaches the user as it stands. */
type RequestHandler<M extends Method, Context> = (
  params: ParamsOf<M>,
  context: Context,
) => ResultOf<M> | Promise<ResultOf<M>>;

/** For a request that the server answers itself, because it is quick or needs the open documents. */
interface ServerContext {
  readonly env: Environment;
  /** The text of each open document, by path. */
  readonly unsaved: ReadonlyMap<string, string>;
}

/** For a request that is answered by a process of its own. */
export interface JobContext<M extends Method = Method> {
  readonly env: Environment;
  readonly signal: AbortSignal;
  readonly onProgress: (progress: ProgressOf<M>) => void;
}

export type Query<M extends Method> = RequestHandler<M, ServerContext>;
export type Job<M extends Method> = RequestHandler<M, JobContext<M>>;
