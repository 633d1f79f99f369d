import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { isTranslatable, type Pattern, reachFor, search, SearchTimeout, translate } from '../../pattern/index.ts';
import { LIMITS, readTextPieces } from '../../system/index.ts';

interface SearchedFile {
  readonly path: string;
  /** Otherwise CRLF and CR read as LF. */
  readonly keepCarriageReturns: boolean;
  readonly signal: AbortSignal | undefined;
}

// Nearly every search ends within this time, and so needs no thread.
const BRIEF_MS = 50;

// V8 can report an empty match between the halves of a surrogate pair, which is no position in the text.
const WORKER = `
  const { parentPort, workerData: { source, text } } = require('node:worker_threads');
  parentPort.postMessage('searching');
  for (const { index } of text.matchAll(new RegExp(source, 'gu'))) {
    if (text.codePointAt(index - 1) > 0xffff) continue;
    parentPort.postMessage(index);
    process.exit();
  }
  parentPort.postMessage(undefined);`;

/** The line of the first occurrence, in a file of any size. */
export async function findLiteral(needle: string, file: SearchedFile): Promise<number | undefined> {
  let window = '';
  let line = 1;
  for await (const chunk of readChunks(file)) {
    window += chunk;
    const index = window.indexOf(needle);
    if (index >= 0) return line + lineBreaksBefore(window, index);
    const done = Math.max(0, window.length - needle.length);
    line += lineBreaksBefore(window, done);
    window = window.slice(done);
  }
  return undefined;
}

/** The line of the first match. Throws SearchTimeout. */
export async function findRegex(pattern: Pattern, file: SearchedFile): Promise<number | undefined> {
  let text = '';
  for await (const chunk of readChunks(file)) text += chunk;
  const index = await searchCancellably(pattern, text, file.signal);
  return index === undefined ? undefined : 1 + lineBreaksBefore(text, index);
}

/** The file's text without its BOM, in at least one piece. */
async function* readChunks({ path, keepCarriageReturns, signal }: SearchedFile): AsyncGenerator<string> {
  const plain = (text: string) => (keepCarriageReturns ? text : text.replace(/\r\n?/g, '\n'));
  let held = '';
  for await (const piece of readTextPieces(path, signal)) {
    const text = held + piece;
    // The LF that belongs to a final CR may open the next piece.
    held = text.endsWith('\r') ? '\r' : '';
    yield plain(text.slice(0, text.length - held.length));
  }
  yield plain(held);
}

function lineBreaksBefore(text: string, end: number): number {
  let count = 0;
  for (let index = text.indexOf('\n'); index >= 0 && index < end; index = text.indexOf('\n', index + 1)) count++;
  return count;
}

/** The offset of the first match. A slow search moves to a thread, where it can be cancelled. Throws SearchTimeout. */
async function searchCancellably(pattern: Pattern, text: string, signal?: AbortSignal): Promise<number | undefined> {
  // A thread gets only what JavaScript's own engine can run.
  const canMove = isTranslatable(pattern.tree);
  try {
    return search(pattern, text, canMove ? BRIEF_MS : LIMITS.checkSearchMs)?.start;
  } catch (error) {
    if (!canMove || !(error instanceof SearchTimeout)) throw error;
  }
  return searchInThread(translate(pattern.tree, reachFor(text)), text, signal);
}

async function searchInThread(source: string, text: string, signal?: AbortSignal): Promise<number | undefined> {
  const worker = new Worker(WORKER, { eval: true, execArgv: [], workerData: { source, text } });
  let timer: NodeJS.Timeout | undefined;
  const answer = new Promise<number | undefined>((resolve, reject) => {
    const giveUp = (reason: string) => reject(new SearchTimeout(`the search ${reason}`));
    worker.on('error', () => giveUp('needs more memory than the regex engine has'));
    worker.on('message', (message: 'searching' | number | undefined) => {
      if (message !== 'searching') resolve(message);
      else timer = setTimeout(giveUp, LIMITS.checkSearchMs, `took longer than the limit of ${LIMITS.checkSearchMs} ms`);
    });
  });
  try {
    // The second promise is there to throw on an abort. Messages arrive before the exit does.
    return await Promise.race([answer, once(worker, 'exit', { signal }).then(() => answer)]);
  } finally {
    clearTimeout(timer);
    await worker.terminate();
  }
}
