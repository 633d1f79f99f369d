import { createReadStream, readFileSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { errorCode, messageOf, orUndefined, UserError } from './errors.ts';
import { MEGABYTE } from './limits.ts';

const CAUSES: Partial<Record<string, string>> = { ENOENT: 'no such file', EACCES: 'permission denied' };

export class NotText extends Error {
  constructor() {
    super('not UTF-8 text; save it as UTF-8');
  }
}

interface Decoding {
  readonly keepBom?: boolean;
  /** For a file that another program must read too. */
  readonly utf8Only?: boolean;
}

/** Reads a file that a user wrote, without its BOM. Whatever goes wrong is a UserError that names the file. */
export function readTextFile(path: string, limitBytes: number, decoding: Decoding = {}): string {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new UserError('a folder, not a file');
    if (stats.size > limitBytes) throw new UserError(`larger than the limit of ${limitBytes / MEGABYTE} MB`);
    const bytes = readFileSync(path);
    return decoderFor(bytes, decoding)(bytes, false);
  } catch (error) {
    throw new UserError(`${path}: ${CAUSES[errorCode(error) ?? ''] ?? messageOf(error)}`, { cause: error });
  }
}

/** For a caller that can do without the text. Undefined for anything but a readable text file within the limit. */
export function tryTextFile(path: string, limitBytes: number): string | undefined {
  // Reading a pipe or a device might never end.
  return orUndefined(() => (statSync(path).isFile() ? readTextFile(path, limitBytes) : undefined));
}

/** The text of a file of any size, in at least one piece. Throws NotText. */
export async function* readTextPieces(path: string, signal?: AbortSignal): AsyncGenerator<string> {
  let decode: ReturnType<typeof decoderFor> | undefined;
  for await (const bytes of createReadStream(path, { highWaterMark: MEGABYTE, signal }) as AsyncIterable<Buffer>) {
    decode ??= decoderFor(bytes, {});
    yield decode(bytes, true);
  }
  yield decode?.(undefined, false) ?? '';
}

/** Text is UTF-8, or UTF-16 with a BOM, and holds no NUL. */
function decoderFor(start: Buffer, { keepBom = false, utf8Only = false }: Decoding) {
  const decoder = new TextDecoder((!utf8Only && getBOMEncoding(start)) || 'utf-8', { fatal: true, ignoreBOM: keepBom });
  return (bytes: Buffer | undefined, stream: boolean): string => {
    try {
      const text = decoder.decode(bytes, { stream });
      if (!text.includes('\0')) return text;
    } catch (error) {
      if (errorCode(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    }
    throw new NotText();
  };
}
