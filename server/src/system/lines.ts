import { createReadStream } from 'node:fs';

export interface Line {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
}

/** Streams a file of any size. Only LF ends a line: JSON strings may hold U+2028, at which `readline` can break. */
export async function* readLines(path: string, signal?: AbortSignal): AsyncGenerator<Line> {
  let pending = '';
  let number = 0;
  for await (const chunk of createReadStream(path, { encoding: 'utf8', signal }) as AsyncIterable<string>) {
    const pieces = chunk.split('\n');
    const unfinished = pieces.pop() ?? '';
    for (const piece of pieces) {
      yield { text: pending + piece, number: ++number };
      pending = '';
    }
    pending += unfinished;
  }
  if (pending !== '') yield { text: pending, number: number + 1 };
}
