import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  cacheFolder,
  type Environment,
  keepNewestFiles,
  makePrivateFolder,
  orUndefined,
  parseJsonObject,
  replaceFiles,
} from '../../system/index.ts';
import type { Reading } from './reading.ts';

const MOST_CHANGES = 200;

/**
 * The runs of earlier proofs of the very same change. They are kept in the user's cache, where no project can bring one
 * along. Without a cache that works, experiments simply run again.
 */
export class Memory {
  private readonly folder: string;
  private readonly readings: Record<string, Reading>;

  constructor(
    private readonly key: string,
    env: Environment,
    recalls: boolean,
  ) {
    this.folder = join(cacheFolder(env), 'experiments');
    const stored = recalls ? orUndefined(() => readFileSync(join(this.folder, key), 'utf8')) : undefined;
    this.readings = (parseJsonObject(stored ?? '') ?? {}) as unknown as Record<string, Reading>;
  }

  get(run: string): Reading | undefined {
    return this.readings[run];
  }

  set(run: string, reading: Reading): void {
    this.readings[run] = reading;
  }

  /** Runs that are in doubt are forgotten, so that the next proof tries them again. */
  save(isSound: boolean): void {
    try {
      const path = join(makePrivateFolder(this.folder), this.key);
      if (isSound) replaceFiles([{ path, text: JSON.stringify(this.readings) }]);
      else rmSync(path, { force: true });
      keepNewestFiles(this.folder, MOST_CHANGES);
    } catch {
      // The disk may be read-only.
    }
  }
}
