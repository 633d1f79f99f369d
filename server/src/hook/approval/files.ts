// The files of approvals. Several hooks and the command line use them at once, so each appears whole or not at all.
import { linkSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Environment,
  errorCode,
  type JsonObject,
  listFolder,
  makePrivateFolder,
  parseJsonObject,
  readIfPresent,
  replaceFiles,
  stateFolder,
  writing,
} from '../../system/index.ts';

// By age and not by count, since an approval would run again if it outlived the record of its use.
const KEPT_MS = 86_400_000;

export class ApprovalFiles {
  readonly folder: string;

  constructor(env: Environment) {
    this.folder = join(stateFolder(env), 'approvals');
  }

  names(): string[] {
    return listFolder(this.folder).map(({ name }) => name);
  }

  /** Undefined for a missing file, and empty for a damaged one. */
  read(name: string): JsonObject | undefined {
    const text = readIfPresent(join(this.folder, name));
    return text === undefined ? undefined : (parseJsonObject(text) ?? {});
  }

  /** Returns whether it did. Of several processes that try at once, one does. */
  createIfAbsent(name: string, record: JsonObject): boolean {
    const path = join(this.folder, name);
    const draft = `${path}.${process.pid}.tmp`;
    return writing(this.folder, () => {
      makePrivateFolder(this.folder);
      try {
        writeFileSync(draft, JSON.stringify(record), { mode: 0o600 });
        linkSync(draft, path);
        return true;
      } catch (error) {
        if (errorCode(error) === 'EEXIST') return false;
        throw error;
      } finally {
        rmSync(draft, { force: true });
      }
    });
  }

  replace(name: string, record: JsonObject): void {
    replaceFiles([{ path: join(this.folder, name), text: JSON.stringify(record), mode: 0o600 }]);
  }

  /** Removes the old files, but for one that is in use again. */
  prune(inUse: string): void {
    const now = new Date(Date.now());
    utimesSync(join(this.folder, inUse), now, now);
    for (const path of this.names().map((name) => join(this.folder, name))) {
      const modified = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (modified < now.getTime() - KEPT_MS) rmSync(path, { force: true });
    }
  }
}
