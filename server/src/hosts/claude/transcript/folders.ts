import { hasContent, linesFromStart } from '../../../system/index.ts';
import { parseRecord } from './records.ts';

/** Where the agent of a transcript began. Undefined when the file holds no conversation, and empty when it does not say. */
export function startFolderOf(path: string): string | undefined {
  function* lines() {
    for (const { bytes } of linesFromStart(path)) yield bytes;
  }
  return hasContent(path) ? firstFolder(lines()) : undefined;
}

export function firstFolder(lines: Iterable<Buffer>): string | undefined {
  let folder: string | undefined;
  for (const line of lines) {
    folder = parseRecord(line)?.cwd ?? folder;
    if (folder) break;
  }
  return folder;
}
