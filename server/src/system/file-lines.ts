import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

interface FileLine {
  readonly bytes: Buffer;
  /** Where the line starts in its file. */
  readonly offset: number;
}

/** The lines that lie before the offset `end`, last first. Only as much is read as the caller takes. */
export function* linesFromEnd(path: string, end = Infinity): Generator<Buffer> {
  for (const { bytes } of placedLinesFromEnd(path, end)) yield bytes;
}

/** The same, with where each starts. */
export function* placedLinesFromEnd(path: string, end = Infinity): Generator<FileLine> {
  const file = openSync(path, 'r');
  try {
    let position = Math.min(end, fstatSync(file).size);
    let laterPieces: Buffer[] = [];
    while (position > 0) {
      const length = Math.min(CHUNK_BYTES, position);
      position -= length;
      let chunk = readChunk(file, position, length);
      for (let newline = chunk.lastIndexOf(NEWLINE); newline >= 0; newline = chunk.lastIndexOf(NEWLINE)) {
        const piece = chunk.subarray(newline + 1);
        const bytes = laterPieces.length > 0 ? Buffer.concat([piece, ...laterPieces.reverse()]) : piece;
        yield { bytes, offset: position + newline + 1 };
        laterPieces = [];
        chunk = chunk.subarray(0, newline);
      }
      laterPieces.push(chunk);
    }
    yield { bytes: Buffer.concat(laterPieces.reverse()), offset: 0 };
  } finally {
    closeSync(file);
  }
}

export function* linesFromStart(path: string): Generator<FileLine> {
  const file = openSync(path, 'r');
  try {
    let position = 0;
    let offset = 0;
    let earlierPieces: Buffer[] = [];
    for (let chunk = readChunk(file, 0); chunk.length > 0; chunk = readChunk(file, position)) {
      position += chunk.length;
      for (let newline = chunk.indexOf(NEWLINE); newline >= 0; newline = chunk.indexOf(NEWLINE)) {
        const bytes = Buffer.concat([...earlierPieces, chunk.subarray(0, newline)]);
        yield { bytes, offset };
        offset += bytes.length + 1;
        earlierPieces = [];
        chunk = chunk.subarray(newline + 1);
      }
      earlierPieces.push(chunk);
    }
    yield { bytes: Buffer.concat(earlierPieces), offset };
  } finally {
    closeSync(file);
  }
}

/** The last `length` bytes of a file, as text. */
export function readEnding(path: string, length: number): string {
  const file = openSync(path, 'r');
  try {
    return readChunk(file, Math.max(0, fstatSync(file).size - length), length).toString();
  } finally {
    closeSync(file);
  }
}

export function readPart(path: string, position: number, length: number): Buffer {
  const file = openSync(path, 'r');
  try {
    return readChunk(file, position, length);
  } finally {
    closeSync(file);
  }
}

export function readChunk(file: number, position: number, length = CHUNK_BYTES): Buffer {
  const chunk = Buffer.allocUnsafe(length);
  return chunk.subarray(0, readSync(file, chunk, 0, length, position));
}
