import { existsSync } from 'node:fs';
import { LIMITS, parseJsonObject, readTextFile, replaceFiles, UserError } from '../../system/index.ts';
import { escapeCharacters } from './canonical.ts';
import { timestamp } from './entry.ts';

/** A log's length and last hash, kept elsewhere: a chain alone cannot show that its end was cut off. */
export interface LogAnchor {
  readonly count: number;
  readonly head: string;
}

/** Undefined when there is no anchor yet. A file that holds something else is a UserError. */
export function readAnchor(path: string): LogAnchor | undefined {
  const text = existsSync(path) ? readTextFile(path, LIMITS.settingsBytes) : '';
  if (text.trim() === '') return undefined;
  const { count, head_hash: head } = parseJsonObject(text) ?? {};
  if (typeof count === 'number' && Number.isInteger(count) && typeof head === 'string') return { count, head };
  throw new UserError(`${path} is not an anchor, which is a JSON object with "count" and "head_hash"`);
}

export function writeAnchor(path: string, { count, head }: LogAnchor, logPath: string): void {
  const json = JSON.stringify({ count, head_hash: head, receipt: logPath, written_at: timestamp() }, null, 2);
  // The Python tool's anchors are plain ASCII.
  replaceFiles([{ path, text: `${escapeCharacters(json, /[\u007f-\uffff]/g)}\n` }]);
}
