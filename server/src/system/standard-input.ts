import { readSync } from 'node:fs';
import { errorCode } from './errors.ts';

export interface StandardInput {
  /** Without a BOM. Past the limit, only the start and the end of what was read. */
  readonly text: string;
  readonly overLimit: boolean;
}

const CHUNK_BYTES = 64 * 1024;
// A writer whose pipe closes early reports a broken program, so some excess is read and thrown away.
const DRAINED_MULTIPLE = 8;

/** Reads standard input to its end. It blocks, because `process.stdin` costs a quarter of Node's start-up. */
export function readStandardInput(limitBytes: number): StandardInput {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for (let chunk = readChunk(); chunk.length > 0 && bytes <= limitBytes * DRAINED_MULTIPLE; chunk = readChunk()) {
    bytes += chunk.length;
    chunks.push(chunk);
    if (bytes > limitBytes) chunks.splice(1, chunks.length - 3);
  }
  const text = Buffer.concat(chunks).toString();
  return { text: text.startsWith('\ufeff') ? text.slice(1) : text, overLimit: bytes > limitBytes };
}

function readChunk(): Buffer {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (;;) {
    try {
      return buffer.subarray(0, readSync(0, buffer));
    } catch (error) {
      // Windows ends a pipe with an error, and a pipe that does not block has nothing for us yet.
      if (errorCode(error) === 'EOF') return buffer.subarray(0, 0);
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}
