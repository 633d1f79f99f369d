import type { Stats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { errorCode } from '../../system/index.ts';

export interface CheckedPath {
  /** Absolute, with links resolved where it exists. */
  readonly path: string;
  /** Undefined when nothing is there, or a link that leads nowhere. */
  readonly stats?: Stats;
}

/** What a file check's `path` names. */
export async function lookUp(root: string, written: string): Promise<CheckedPath> {
  const path = resolve(root, written);
  try {
    return { path: await realpath(path), stats: await stat(path) };
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes(errorCode(error) ?? '')) return { path };
    throw error;
  }
}
