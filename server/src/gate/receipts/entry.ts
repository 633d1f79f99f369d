import { createHash } from 'node:crypto';
import { maskArguments, maskText } from '../../guard/index.ts';
import { isObject, type JsonObject } from '../../system/index.ts';
import { canonicalJson, escapeCharacters, Float } from './canonical.ts';

/** The `prev_hash` of a log's first entry. */
export const CHAIN_START = '0'.repeat(64);

/** The line that records `run`, with all its fields, after the entry whose hash is `previousHash`. */
export function entryFor(run: JsonObject, previousHash: string): { line: string; hash: string } {
  const entry = {
    ...(storable(run) as JsonObject),
    kind: 'run',
    timestamp: timestamp(),
    prev_hash: previousHash,
  };
  const hash = hashOf(entry, previousHash);
  // The Python reader breaks lines at these three, so they are hashed raw and stored escaped.
  const line = escapeCharacters(canonicalJson({ ...entry, hash }), /[\u0085\u2028\u2029]/g);
  return { line: `${line}\n`, hash };
}

export function hashOf(entry: JsonObject, previousHash: string): string {
  return createHash('sha256')
    .update(previousHash + canonicalJson({ ...entry, hash: undefined }))
    .digest('hex');
}

/** UTC, to the second. */
export function timestamp(): string {
  return new Date().toISOString().replace(/\.\d+Z$/, 'Z');
}

/** Masks secrets in every text, and replaces lone surrogates, which have no UTF-8 form to hash. */
function storable(value: unknown, key?: string): unknown {
  if (typeof value === 'string') return maskText(value).toWellFormed();
  if (typeof value === 'number' && key === 'confidence') return new Float(value);
  if (Array.isArray(value) && key === 'argv')
    return maskArguments(value.map(String)).map((word) => word.toWellFormed());
  if (Array.isArray(value)) return value.map((item) => storable(item));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, storable(member, name)]));
}
