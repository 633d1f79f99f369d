import { createHash } from 'node:crypto';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { cacheFolder, type Environment, makePrivateFolder } from '../../../system/folders.ts';
import { asString, parseJsonObject } from '../../../system/json.ts';
import { lazy } from '../../../system/lazy.ts';
import { MEGABYTE } from '../../../system/limits.ts';
import { keepNewestFiles } from '../../../system/prune.ts';
import { VERSION } from '../../../system/version.ts';
import type { Control } from '../../result.ts';
import { isManifest, isTest } from '../../trace/file-kinds.ts';
import type { Survey } from '../../worlds/survey.ts';
import type { Subject } from './subject.ts';

const MOST_REMEMBERED = 2000;

/**
 * The catches of earlier runs. One holds until the check, what it executes, a manifest or a test changes. It is kept
 * in the user's cache, where no project can bring one along. Without a cache that works, controls simply run again.
 */
export class Memory {
  private readonly folder: string;
  private readonly testsAndManifests: () => string;

  constructor(
    private readonly survey: Survey,
    env: Environment,
  ) {
    this.folder = join(cacheFolder(env), 'catches');
    this.testsAndManifests = lazy(() =>
      this.digest([...survey.files].filter((path) => isTest(path) || isManifest(path))),
    );
  }

  keyOf({ check, trace, roles }: Subject): string {
    const executed = this.digest([...trace.executed.keys(), ...roles.checkers]);
    const parts = [VERSION, this.survey.root, check.run, check.expectExit, executed, this.testsAndManifests()];
    return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
  }

  recall(key: string): Control | undefined {
    try {
      const stored = parseJsonObject(readFileSync(join(this.folder, key), 'utf8'));
      const [strategy, detail] = [asString(stored?.strategy), asString(stored?.detail)];
      if (strategy === undefined || detail === undefined) return undefined;
      const mutatedState = stored?.mutatedState === 'unverified' ? 'unverified' : 'failed';
      return { outcome: 'caught', strategy, detail, mutatedState, remembered: true };
    } catch {
      return undefined;
    }
  }

  /** Any other outcome replaces a catch, so that what `--no-cache` found is not undone by the next run. */
  store(key: string, control: Control): void {
    try {
      const path = join(makePrivateFolder(this.folder), key);
      if (control.outcome === 'caught') writeFileAtomic.sync(path, JSON.stringify(control), { fsync: false });
      else rmSync(path, { force: true });
      keepNewestFiles(this.folder, MOST_REMEMBERED);
    } catch {
      // The disk may be read-only.
    }
  }

  private digest(paths: readonly string[]): string {
    const hash = createHash('sha256');
    for (const path of paths.toSorted()) hash.update(`${path}\0`).update(fingerprintOf(join(this.survey.root, path)));
    return hash.digest('hex');
  }
}

function fingerprintOf(path: string): string | Buffer {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MEGABYTE ? readFileSync(path) : `${stats.size} ${stats.mtimeMs}`;
  } catch {
    return '';
  }
}
