import { chmodSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listFolder } from '../../system/file-kinds.ts';

const THOROUGHLY = { recursive: true, force: true, maxRetries: 2 };

/** A folder that only the user can enter, and that is removed even if the process ends first. */
export class ScratchFolder {
  readonly path = realpathSync.native(mkdtempSync(join(tmpdir(), 'truthgate-world-')));
  private readonly removeAtExit = () => removeTree(this.path);

  constructor() {
    process.on('exit', this.removeAtExit);
  }

  async remove(): Promise<void> {
    await rm(this.path, THOROUGHLY).catch(this.removeAtExit);
    process.off('exit', this.removeAtExit);
  }
}

/** Removes a file, a link or a folder, and follows no link. */
export function removeTree(path: string): void {
  try {
    rmSync(path, THOROUGHLY);
  } catch {
    // Some tools leave folders that cannot be written to.
    unlock(path);
    rmSync(path, THOROUGHLY);
  }
}

function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const child of listFolder(folder)) if (child.isDirectory()) unlock(join(folder, child.name));
}
