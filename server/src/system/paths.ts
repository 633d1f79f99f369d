// The one way to compare paths. Editors, shells and transcripts spell one Windows folder `c:\app`, `C:/app` or `/c/app`.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, resolve } from 'node:path';

const WINDOWS_START = /^(?:[a-z]:(?:[/\\]|$)|\\\\)/i;

/** Whether `path` is `folder` or lies under it, going by their names alone. */
export function isWithin(folder: string, path: string): boolean {
  return pathBelow(absolute(folder), absolute(path)) !== undefined;
}

/** Whether two paths are one, going by their names alone. */
export function isSamePath(one: string, other: string): boolean {
  return pathBelow(absolute(one), absolute(other)) === '';
}

/** The rest of `path` below `folder`, with forward slashes: empty for the folder itself, and undefined outside it. */
export function pathBelow(folder: string, path: string, ignoreCase = ignoresCase(folder, path)): string | undefined {
  const namesIn = (one: string, other: string) =>
    (isOnWindows(one, other) ? plainPath(one, other) : posix.normalize(one)).replace(/\/$/, '').split('/');
  const fold = (name?: string) => (ignoreCase ? name?.toLowerCase() : name);
  const outer = namesIn(folder, path);
  const inner = namesIn(path, folder);
  return outer.every((name, at) => fold(name) === fold(inner[at])) ? inner.slice(outer.length).join('/') : undefined;
}

/** Whether letter case makes no difference in these paths, as on Windows and macOS. */
export function ignoresCase(...paths: string[]): boolean {
  return process.platform === 'darwin' || isOnWindows(...paths);
}

/** One spelling for each place: `c:\work\..\shop\` is `C:/shop`. `neighbour` is any other path of the same machine. */
export function plainPath(path: string, neighbour = path): string {
  const slashed = path.replaceAll('\\', '/').replace(/^\/\/[?.]\/(?:UNC(?=\/))?/, '');
  return posix.normalize(withDrive(slashed, neighbour)).replace(/(?<=.)\/$/, '');
}

/** On Windows, a path with its drive spelled `C:`, whether that was `c:` or Git Bash's `/c`. */
export function withDrive(path: string, neighbour = path): string {
  if (!isOnWindows(path, neighbour)) return path;
  return path.replace(/^\/([a-z]):?(?:\/|$)/i, '$1:/').replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** Where a path leads through links, though its last parts may not exist yet. */
export function realPlace(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPlace(dirname(path)), basename(path));
}

/** Whether two paths lead to one place on this machine. A home is often reached through a link. */
export function isSamePlace(one: string, other: string): boolean {
  return isSamePath(realPlace(one), realPlace(other));
}

/** A transcript may come from Windows and be read elsewhere, so its paths tell too. */
function isOnWindows(...paths: string[]): boolean {
  return process.platform === 'win32' || paths.some((path) => WINDOWS_START.test(path));
}

function absolute(path: string): string {
  return isAbsolute(path) || WINDOWS_START.test(path) ? path : resolve(path);
}
