import { statSync } from 'node:fs';
import { BoundedCache, hasContent, orUndefined } from '../../system/index.ts';

/** Remembers what `read` gives for each of so many files, until that file changes. */
export function untilChanged<Value>(capacity: number, read: (path: string) => Value): (path: string) => Value {
  const known = new BoundedCache<Value>(capacity);
  return (path) => known.get(`${versionOf(path)} ${path}`, () => read(path));
}

/** Empty for a file that is missing or empty. */
export function versionOf(path: string): string {
  const stats = orUndefined(() => statSync(path, { throwIfNoEntry: false }));
  return stats?.size ? `${stats.size} ${stats.mtimeMs}` : '';
}

export function changeTimeOf(path: string): number {
  return orUndefined(() => statSync(path).mtimeMs) ?? 0;
}

/** One of the conversations in a file has the path `file#id`. */
export function splitPath(path: string): { file: string; id?: string } {
  const [, file, id] = /^(.+)#([\w-]+)$/s.exec(path) ?? [];
  return file === undefined || hasContent(path) ? { file: path } : { file, id };
}
