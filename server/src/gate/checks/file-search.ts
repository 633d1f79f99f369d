import type { Pattern } from '../../pattern/index.ts';
import { readTextPieces } from '../../system/index.ts';
import { searchCancellably } from './search-aside.ts';

export interface SearchedFile {
  readonly path: string;
  /** Otherwise CRLF and CR read as LF. */
  readonly keepCarriageReturns: boolean;
  readonly signal: AbortSignal | undefined;
}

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
