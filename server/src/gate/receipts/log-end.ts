import { appendFileSync, fstatSync, ftruncateSync, readSync } from 'node:fs';
import { UserError } from '../../system/errors.ts';
import { parseJsonObject } from '../../system/json.ts';
import { CHAIN_START } from './entry.ts';

const LINE_FEED = 0x0a;
const CHUNK_BYTES = 64 * 1024;

export interface LogEnd {
  readonly size: number;
  /** The hash of the last entry. */
  readonly head: string;
  /** Whether half an entry was moved out of the log. */
  readonly wasTorn: boolean;
}

/**
 * Makes the end of an open log ready for another entry. A run that is killed while writing leaves half a line, which
 * is moved to `tornPath`. Any other file is refused untouched, because it may not be a log at all.
 */
export function prepareEnd(log: number, tornPath: string): LogEnd {
  const { size } = fstatSync(log);
  const unfinished = lineBefore(log, size);
  const text = unfinished.toString().trim();
  const wasTorn = text.startsWith('{') && parseJsonObject(text) === undefined;
  const intactSize = wasTorn ? size - unfinished.length : size;
  const head = lastHash(log, intactSize);
  if (wasTorn) {
    appendFileSync(tornPath, Buffer.concat([unfinished, Buffer.of(LINE_FEED)]), { mode: 0o600 });
    ftruncateSync(log, intactSize);
    return { size: intactSize, head, wasTorn };
  }
  const missingLineFeed = unfinished.length > 0 ? '\n' : '';
  appendFileSync(log, missingLineFeed);
  return { size: size + missingLineFeed.length, head, wasTorn };
}

function lastHash(log: number, size: number): string {
  for (let end = size; end > 0;) {
    const line = lineBefore(log, end);
    const text = line.toString().trim();
    if (text !== '') {
      const hash = parseJsonObject(text)?.hash;
      if (typeof hash === 'string') return hash;
      throw new UserError('its last line is not a receipt; mend the file, or move it aside to start a new log');
    }
    end -= line.length + 1;
  }
  return CHAIN_START;
}

/** The bytes between `end` and the line feed before it. */
function lineBefore(log: number, end: number): Buffer {
  const chunks: Buffer[] = [];
  for (let position = end; position > 0; position -= CHUNK_BYTES) {
    const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, position));
    readSync(log, chunk, { position: position - chunk.length });
    const lineFeed = chunk.lastIndexOf(LINE_FEED);
    chunks.push(chunk.subarray(lineFeed + 1));
    if (lineFeed >= 0) break;
  }
  return Buffer.concat(chunks.reverse());
}
