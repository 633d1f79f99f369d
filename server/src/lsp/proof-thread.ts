import { once } from 'node:events';
import { join } from 'node:path';
import { parentPort, Worker } from 'node:worker_threads';
import { type DocumentKind, LINTERS, type LintSource, type ProofResults, startPass } from '../lint/index.ts';

interface ProofRequest {
  readonly kind: DocumentKind;
  readonly source: LintSource;
  readonly known: ProofResults;
}

/** The thread reports this often, so findings come as they are proved, and it turns to newer text. */
const SLICE_MS = 1000;
const IDLE_MS = 10_000;

/** Finishes the proofs that are too slow for a keystroke. The thread exists only while there are any. */
export class ProofThread {
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** Gives the proofs that the document needs and that are not `known`: at least one, but maybe not all. */
  advance(
    { kind, path, text, projectFolder, env }: LintSource & Pick<ProofRequest, 'kind'>,
    known: ProofResults,
  ): Promise<ProofResults> {
    const request = { kind, source: { path, text, projectFolder, env: { ...env } }, known };
    const answer = this.queue.then(() => this.send(request));
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  private async send(request: ProofRequest): Promise<ProofResults> {
    clearTimeout(this.idleTimer);
    const worker = (this.worker ??= new Worker(join(__dirname, 'cli.cjs'), { argv: process.argv.slice(2) }));
    const stop = () => {
      this.worker = undefined;
      void worker.terminate();
    };
    worker.postMessage(request);
    try {
      const [results] = (await once(worker, 'message')) as [ProofResults];
      this.idleTimer = setTimeout(stop, IDLE_MS);
      return results;
    } catch (error) {
      stop();
      throw error;
    }
  }
}

/** The other end, which runs in the thread. */
export function answerProofRequests(): void {
  parentPort?.on('message', ({ kind, source, known }: ProofRequest) => {
    const { prove, results } = startPass(known, { budgetMs: SLICE_MS });
    LINTERS[kind].lint(source, prove);
    parentPort?.postMessage(new Map([...results].filter(([key]) => !known.has(key))));
  });
}
