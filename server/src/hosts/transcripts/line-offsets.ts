import { statSync } from 'node:fs';
import { BoundedCache, linesFromStart } from '../../system/index.ts';

// Many samples point into one transcript.
const known = new BoundedCache<number[]>(8);

/** Where a line of a file starts. Lines are counted from 1. */
export function offsetOfLine(path: string, line: number): number | undefined {
  const { size, mtimeMs } = statSync(path);
  const offsets = known.get(`${size} ${mtimeMs} ${path}`, () =>
    Array.from(linesFromStart(path), ({ offset }) => offset),
  );
  return offsets[line - 1];
}
