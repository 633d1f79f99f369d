import { constants, lstatSync, readFileSync, type Stats } from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';
import { orUndefined } from '../errors.ts';
import { hasAccess, listFolder, realPathOf } from '../file-system.ts';
import { cacheFolder, homeFolder } from '../folders.ts';
import { isWithin } from '../paths.ts';
import type { SandboxView } from './sandbox.ts';

/** One entry of a sandbox's file system. A folder comes before what is in it. */
export type LayoutEntry = { readonly path: string } & (
  | { readonly kind: 'folder' }
  /** `layers` has the topmost first. */
  | { readonly kind: 'overlay'; readonly layers: readonly string[] }
  | { readonly kind: 'file' | 'link'; readonly source: string; readonly size: number }
);

/** Each backend makes these anew. */
const KERNEL_FOLDERS = ['/dev', '/proc', '/sys'];
/** Any other kind may refuse an overlay or hang, so it is left empty unless the command plainly needs it. */
const LOCAL_FILE_SYSTEM = /^(ext[234]|xfs|btrfs|zfs|f2fs|bcachefs|jfs|tmpfs|ramfs|rootfs|overlay|squashfs|erofs)$/;

/**
 * The host's files, all seen through overlays. A read-only bind would not do: a socket or a FIFO still works through
 * one. An overlay cannot span a mount, so each folder with a mount below it is rebuilt entry by entry.
 */
export function layoutOf(view: SandboxView): LayoutEntry[] {
  const { project, changes, env } = view;
  const mounts = readMounts();
  // A write below a folder of another owner fails in an overlay, so each place for writing starts one of its own.
  const writable = realPaths([homeFolder(env), dirname(cacheFolder(env)), env.TMPDIR, '/tmp', '/var/tmp']);
  const needed = [project, ...writable, ...(env.PATH ?? '').split(delimiter)];
  const entries: LayoutEntry[] = [];

  const add = (path: string, layered?: string): void => {
    const type = mounts.get(path);
    const isShown = type === undefined || LOCAL_FILE_SYSTEM.test(type) || needed.some((one) => isWithin(path, one));
    if (!isShown || KERNEL_FOLDERS.includes(path)) return void entries.push({ kind: 'folder', path });

    const [change, real] = [layered === undefined ? undefined : statOf(layered), statOf(path)];
    const [source, stats] = change && layered !== undefined ? [layered, change] : [path, real];
    if (stats?.isSymbolicLink()) entries.push({ kind: 'link', path, source, size: 0 });
    if (stats?.isFile() && hasAccess(source, constants.R_OK))
      entries.push({ kind: 'file', path, source, size: stats.size });
    if (!stats?.isDirectory() || !hasAccess(source, constants.X_OK)) return;

    const layers = [...new Set([source, ...(real?.isDirectory() ? [path] : [])])];
    const below = [...mounts.keys()].filter((point) => point !== path && isWithin(path, point));
    if (below.length === 0) return void entries.push({ kind: 'overlay', path, layers });
    entries.push({ kind: 'folder', path });
    // A folder can be entered and yet not be listed.
    const known = [...below, ...needed].filter((one) => isWithin(path, one)).map((one) => relative(path, one));
    const names = [...layers.flatMap(listFolder).map(({ name }) => name), ...known.map((one) => one.split('/')[0])];
    for (const name of new Set(names)) {
      if (name && join(path, name) !== project) add(join(path, name), change && join(source, name));
    }
  };

  if (project !== '/') add('/');
  for (const path of writable.toSorted()) {
    if (!isWithin(project, path) && !entries.some((entry) => entry.path === path)) add(path);
  }
  add(project, changes);
  return entries;
}

/** The kind of file system at each mount point. */
function readMounts(): Map<string, string> {
  const lines = readFileSync('/proc/self/mounts', 'utf8').trimEnd().split('\n');
  return new Map(
    lines.map((line) => {
      const [, point = '', type = ''] = line.split(' ');
      return [point.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8))), type];
    }),
  );
}

function realPaths(paths: readonly (string | undefined)[]): string[] {
  return [...new Set(paths.flatMap((path) => (path && realPathOf(path)) || []))];
}

function statOf(path: string): Stats | undefined {
  return orUndefined(() => lstatSync(path));
}
