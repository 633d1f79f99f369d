import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { MEGABYTE, readPart, tryTextFile } from '../../../system/index.ts';
import { untilChanged } from '../../transcripts/stored-files.ts';
import { headerOf } from './session-file.ts';

const LONGEST_PATH = 4096;
const ABSOLUTE_PATH = /(?<=["\s])(?:\/|[a-z]:\\\\)(?:[^"\\]|\\\\){1,300}/gi;
const END_OF_NAME = /[/\\\s\]:,']|\.(?=\s|$)|$/g;
const MOST_PATHS = 2000;

const readMarker = untilChanged(1000, (marker) => tryTextFile(marker, LONGEST_PATH)?.trim());

export function hashOf(project: string): string {
  return createHash('sha256').update(project).digest('hex');
}

/** The project that a folder of `tmp` is for. Older clients name the folder by the project's hash, and leave no note. */
export function projectNamedIn(folder: string): string | undefined {
  return readMarker(join(folder, '.project_root'));
}

/** A session's file has only the hash of its project's path, so each path near it or in it is tried. Empty if none fits. */
export const projectFolderOf = untilChanged(100, (path): string => {
  const hash = headerOf(path)?.projectHash;
  for (const candidate of candidatesFor(path)) if (hashOf(candidate) === hash) return candidate;
  return '';
});

function* candidatesFor(path: string): Generator<string> {
  const above = dirname(dirname(path));
  yield* [above, dirname(above)].flatMap((folder) => projectNamedIn(folder) ?? []);
  const mentioned = new Set(readPart(path, 0, MEGABYTE).toString().match(ABSOLUTE_PATH));
  for (const escaped of [...mentioned].slice(0, MOST_PATHS)) {
    const text = escaped.replaceAll('\\\\', '\\');
    for (const { index } of text.matchAll(END_OF_NAME)) yield text.slice(0, index);
  }
}
