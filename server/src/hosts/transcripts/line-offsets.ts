import { linesFromStart } from '../../system/index.ts';
import { untilChanged } from './stored-files.ts';

// Many samples point into one transcript.
const offsetsIn = untilChanged(8, (path) => Array.from(linesFromStart(path), ({ offset }) => offset));

/** Where a line of a file starts. Lines are counted from 1. */
export function offsetOfLine(path: string, line: number): number | undefined {
  return offsetsIn(path)[line - 1];
}
