import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { isTranslatable, type Pattern, reachFor, search, SearchTimeout, translate } from '../../pattern/index.ts';
import { LIMITS } from '../../system/index.ts';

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

/** The offset of the first match. A slow search moves to a thread, where it can be cancelled. Throws SearchTimeout. */
export async function searchCancellably(
  pattern: Pattern,
  text: string,
  signal?: AbortSignal,
): Promise<number | undefined> {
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
