import { createHash } from 'node:crypto';
import { chmodSync, lstatSync, mkdtempSync, realpathSync, rmSync, statfsSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { lazy } from './caching.ts';
import { errorCode } from './errors.ts';
import { listFolder, realPathOf } from './file-system.ts';
import { isWithin } from './paths.ts';

const PREFIX = 'truthgate-world-';
const THOROUGHLY = { recursive: true, force: true, maxRetries: 2 };
const SHARED_MEMORY = '/dev/shm';
const OVERLAY_FILE_SYSTEM = 0x794c7630;
const DAY_MS = 24 * 60 * 60 * 1000;

/** Containers and machines can share a temporary folder, and a process id means nothing outside its own. */
const processSpace = lazy(() => {
  const namespace = statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino ?? 0;
  return createHash('sha256').update(`${hostname()} ${namespace}`).digest('hex').slice(0, 6);
});

/** A folder that only the user can enter, and that is removed even if the process ends first. */
export class ScratchFolder {
  readonly path: string;
  private readonly removeAtExit = () => removeTree(this.path);

  constructor(parent = tmpdir()) {
    this.path = realpathSync.native(mkdtempSync(join(parent, `${PREFIX}${processSpace()}-${process.pid}-`)));
    process.on('exit', this.removeAtExit);
  }

  async remove(): Promise<void> {
    await rm(this.path, THOROUGHLY).catch(this.removeAtExit);
    process.off('exit', this.removeAtExit);
  }
}

/** Where an overlay's layer can be kept: not on another overlay, as in a container, nor inside what it covers. */
export function folderForLayers(project?: string): string {
  const isCovered = project !== undefined && isWithin(project, realPathOf(tmpdir()) ?? tmpdir());
  return isCovered || statfsSync(tmpdir()).type === OVERLAY_FILE_SYSTEM ? SHARED_MEMORY : tmpdir();
}

/** Removes the scratch folders of runs that were killed. */
export function sweepScratchFolders(): void {
  for (const parent of [tmpdir(), SHARED_MEMORY]) {
    for (const child of listFolder(parent)) {
      try {
        if (child.isDirectory() && isAbandoned(parent, child.name)) removeTree(join(parent, child.name));
      } catch {
        // Another run is sweeping too.
      }
    }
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

function isAbandoned(parent: string, name: string): boolean {
  const found = new RegExp(`^${PREFIX}(?:([\\da-f]{6})-(\\d+)-)?[A-Za-z\\d]{6}$`).exec(name);
  if (!found) return false;
  const { uid, mtimeMs } = lstatSync(join(parent, name));
  if (uid !== (process.getuid?.() ?? uid)) return false;
  return found[1] === processSpace() ? !isRunning(Number(found[2])) : Date.now() - mtimeMs > DAY_MS;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}

function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const child of listFolder(folder)) if (child.isDirectory()) unlock(join(folder, child.name));
}
