import { chmodSync, chownSync, existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { writing } from './errors.ts';
import { makeFolder } from './folders.ts';
import { realPlace } from './paths.ts';

interface NewText {
  readonly path: string;
  /** Absent for a file to delete. */
  readonly text?: string;
  /** For a file that is new. One that exists keeps its mode, its owner and any link that leads to it. */
  readonly mode?: number;
}

/**
 * Replaces files in order, each atomically, and none until all are on the disk: a full one leaves them as they were.
 * The package write-file-atomic would not do, as it takes a short write for a whole one.
 */
export function replaceFiles(files: readonly NewText[]): void {
  const steps = files.map((file) => {
    const place = realPlace(file.path);
    return { ...file, place, draft: `${place}.${process.pid}.tmp` };
  });
  try {
    for (const { path, text, mode, place, draft } of steps) {
      if (text !== undefined) writing(path, () => writeDraft(draft, text, place, mode));
    }
    for (const { path, text, place, draft } of steps) {
      writing(path, () => (text === undefined ? rmSync(path, { force: true }) : renameSync(draft, place)));
    }
  } finally {
    for (const { draft } of steps) if (existsSync(draft)) rmSync(draft);
  }
}

function writeDraft(draft: string, text: string, place: string, mode: number | undefined): void {
  makeFolder(dirname(draft));
  const old = statSync(place, { throwIfNoEntry: false });
  writeFileSync(draft, text, { mode: old?.mode ?? mode, flush: true });
  if (!old) return;
  chmodSync(draft, old.mode);
  if (process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
}
