import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { linesFromEnd, parseJsonObject, UserError } from '../../system/index.ts';
import { CHAIN_START } from './entry.ts';

export interface LogEnd {
  readonly size: number;
  /** The hash of the last entry. */
  readonly head: string;
  /** Where half an entry was moved to, if there was one. */
  readonly tornPath?: string;
}

/**
 * Makes the end of a log ready for another entry. A run that is killed while writing leaves half a line, which is moved
 * aside. Any other damage is refused untouched, because the file may not be a log at all.
 */
export function prepareEnd(logPath: string): LogEnd {
  const { size } = statSync(logPath);
  const [unfinished] = linesFromEnd(logPath, size);
  if (!unfinished?.length) return { size, head: lastHash(logPath, size) };

  const text = unfinished.toString().trim();
  if (!text.startsWith('{') || parseJsonObject(text) !== undefined) {
    const head = lastHash(logPath, size);
    appendFileSync(logPath, '\n');
    return { size: size + 1, head };
  }

  const intactSize = size - unfinished.length;
  const head = lastHash(logPath, intactSize);
  const tornPath = `${logPath}.torn`;
  appendFileSync(tornPath, Buffer.concat([unfinished, Buffer.from('\n')]), { mode: 0o600 });
  truncateSync(logPath, intactSize);
  return { size: intactSize, head, tornPath };
}

function lastHash(logPath: string, size: number): string {
  for (const line of linesFromEnd(logPath, size)) {
    const text = line.toString().trim();
    if (text === '') continue;
    const hash = parseJsonObject(text)?.hash;
    if (typeof hash === 'string') return hash;
    throw new UserError('its last line is not a receipt; mend the file, or move it aside to start a new log');
  }
  return CHAIN_START;
}
