import { readFileSync, statSync } from 'node:fs';
import { errorCode, messageOf, UserError } from './errors.ts';
import { MEGABYTE } from './limits.ts';

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'no such file',
  EACCES: 'permission denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'not UTF-8 text; save it as UTF-8',
};

/** Reads a file that a user wrote, without its BOM. Whatever goes wrong is a UserError that names the file. */
export function readTextFile(path: string, limitBytes: number, { keepBom = false } = {}): string {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new UserError('a folder, not a file');
    if (stats.size > limitBytes) throw new UserError(`larger than the limit of ${limitBytes / MEGABYTE} MB`);
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepBom }).decode(readFileSync(path));
  } catch (error) {
    throw new UserError(`${path}: ${CAUSES[errorCode(error) ?? ''] ?? messageOf(error)}`, { cause: error });
  }
}
