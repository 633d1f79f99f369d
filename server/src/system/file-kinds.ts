import { readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';

/** What is at a path, following links. A path that cannot be looked at, for whatever reason, has nothing. */
export function kindOfPath(path: string): 'folder' | 'file' | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? 'folder' : 'file');
  } catch {
    return undefined;
  }
}

/** For suggestions, where a folder that cannot be listed is as good as an empty one. */
export function listFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Undefined for a path that is missing, or for a link that dangles or loops. */
export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
