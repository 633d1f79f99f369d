import {
  closeSync,
  fchmodSync,
  ftruncateSync,
  futimesSync,
  lstatSync,
  openSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { errorCode, kindOfPath, LIMITS } from '../../system/index.ts';
import type { PathChange } from './world.ts';

/** Creates a changed file at a free path, so it cannot write through a link. A program stays executable. */
export function writeChangedFile(real: string, path: string, change: PathChange & { readonly kind: 'file' }): void {
  unlessUnreadable(() => {
    const original = kindOfPath(real) === undefined ? undefined : lstatSync(real);
    const keepsContent = change.appended && original?.isFile() && original.size <= LIMITS.followedScriptBytes;
    const file = openSync(path, 'wx', original?.isFile() ? original.mode | 0o600 : undefined);
    try {
      if (keepsContent) writeFileSync(file, Buffer.concat([readFileSync(real), Buffer.from('\n')]));
      writeFileSync(file, change.text);
      if (change.size !== undefined) ftruncateSync(file, change.size);
      if (change.mode !== undefined) fchmodSync(file, change.mode);
      // Some caches, such as Python's, know a file by the second in which it was written.
      const seconds = Math.max(Date.now(), (original?.mtimeMs ?? 0) + 2000) / 1000;
      futimesSync(file, seconds, seconds);
    } finally {
      closeSync(file);
    }
  });
}

/** What has vanished or may not be read is left out. If the command needs it, the intact world shows that. */
export function unlessUnreadable(copy: () => void): void {
  try {
    copy();
  } catch (error) {
    if (!['ENOENT', 'ENOTDIR', 'EEXIST', 'EACCES', 'EPERM', 'EINVAL'].includes(errorCode(error) ?? '')) throw error;
  }
}
