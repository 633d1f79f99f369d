import * as fs from 'node:fs';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import {
  folderNamedIn,
  isWithin,
  kindOfPath,
  listFolder,
  MEGABYTE,
  paced,
  realPathOf,
  tryTextFile,
} from '../../system/index.ts';
import { isCache } from './listing.ts';
import { NOWHERE } from './world.ts';
import { unlessUnreadable } from './write.ts';

/** Where installers write the project's absolute path: launchers, and the files of an editable install. */
const NAMES_THE_ROOT = /[\\/](\.?bin|Scripts)[\\/][^\\/]+$|\.(pth|egg-link)$|__editable__[^\\/]*\.py$|pyvenv\.cfg$/;

const TIES_TO_REAL_FILES = ['worktrees', 'modules', 'commondir', 'gitdir', 'index.lock'];

/** Copies real paths to the same place under a folder of ours. No link that it makes leads out of that folder. */
export class Copier {
  /** Real paths outside the project that a copied link leads to. The caller copies them. */
  readonly linked = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly base: string,
  ) {}

  placeOf(real: string): string {
    return join(this.base, real.replace(/^(\w):/, '$1'));
  }

  /** Keeps the file's times, by which Make and git tell what has changed. It never writes to an existing path. */
  copyFile(from: string, to = this.placeOf(from)): void {
    unlessUnreadable(() => {
      const stats = fs.lstatSync(from);
      if (!stats.isFile()) return;
      fs.copyFileSync(from, to, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
      fs.utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    });
  }

  copyLink(from: string, to = this.placeOf(from)): void {
    unlessUnreadable(() => {
      const written = resolve(dirname(from), fs.readlinkSync(from));
      const folder = realPathOf(dirname(written));
      // A link to a link of the project stays one, so that git sees no change.
      const hop = folder && join(folder, basename(written));
      const target = hop && isWithin(this.root, hop) ? hop : realPathOf(from);
      if (target === undefined) {
        fs.symlinkSync(NOWHERE, to);
        return;
      }
      // A folder above the project is in the copy already, holding only the project.
      if (!isWithin(this.root, target) && !isWithin(target, this.root)) this.linked.add(target);
      // Only a junction can be made on Windows without privileges. Other systems ignore the type.
      const type = kindOfPath(target) === 'folder' ? 'junction' : 'file';
      fs.symlinkSync(relative(dirname(to), this.placeOf(target)) || '.', to, type);
    });
  }

  /** Copies a file, a link or a whole folder. What is there already stays. */
  async copyTree(
    start: string,
    signal?: AbortSignal,
    { to = this.placeOf(start), isLeftOut }: { to?: string; isLeftOut?: (from: string) => boolean } = {},
  ): Promise<void> {
    fs.mkdirSync(dirname(to), { recursive: true });
    const stats = fs.lstatSync(start, { throwIfNoEntry: false });
    const queue: [string, string, fs.Stats | fs.Dirent][] = stats ? [[start, to, stats]] : [];
    for await (const [from, place, entry] of paced(queue, signal)) {
      if (entry.isSymbolicLink()) this.copyLink(from, place);
      else if (entry.isFile()) this.copyInstalledFile(from, place);
      if (!entry.isDirectory()) continue;
      fs.mkdirSync(place, { recursive: true });
      for (const child of listFolder(from)) {
        const path = join(from, child.name);
        if (!isCache(child.name) && !isLeftOut?.(path)) queue.push([path, join(place, child.name), child]);
      }
    }
  }

  private copyInstalledFile(from: string, to: string): void {
    const text = NAMES_THE_ROOT.test(from) ? tryTextFile(from, MEGABYTE) : undefined;
    if (text === undefined || !mentions(text, this.root)) {
      this.copyFile(from, to);
      return;
    }
    const repointed = repoint(text, this.root, this.placeOf(this.root));
    unlessUnreadable(() => fs.writeFileSync(to, repointed, { mode: fs.lstatSync(from).mode, flag: 'wx' }));
  }
}

/** Looks no further than it must. Each entry counts as a block, since a small file takes time to copy too. */
export function isLargerThan(path: string, bytes: number): boolean {
  let total = 0;
  const paths = [path];
  for (const one of paths) {
    unlessUnreadable(() => {
      const stats = fs.lstatSync(one);
      total += Math.max(stats.size, 4096);
      if (stats.isDirectory()) for (const { name } of listFolder(one)) paths.push(join(one, name));
    });
    if (total > bytes) return true;
  }
  return false;
}

/** Whether a text names a folder by its absolute path. */
export function mentions(text: string, root: string): boolean {
  return mentionOf(root).test(text);
}

/** A text with each mention of the real project changed into one of its copy. */
export function repoint(text: string, real: string, copy: string): string {
  return text.replace(mentionOf(real), () => copy);
}

/** `/app` is not mentioned by `/application` or by `src/app`. */
function mentionOf(root: string): RegExp {
  return new RegExp(`(?<![\\w.)}-])${root.replace(/[\\^$.|?*+()[\]{}]/g, '\\$&')}(?![\\w.-])`, 'g');
}

/** A worktree's or submodule's `.git` is a file that points to the real repository. The copy gets a whole one. */
export async function copyRepository(from: string, copier: Copier, signal?: AbortSignal): Promise<void> {
  const own = kindOfPath(from) === 'folder' ? realPathOf(from) : pointedTo(from);
  if (own === undefined) return;
  const to = copier.placeOf(from);
  for (const folder of [own, pointedTo(join(own, 'commondir'))].filter((path) => path !== undefined)) {
    const isLeftOut = (path: string) => TIES_TO_REAL_FILES.some((name) => path === join(folder, name));
    await copier.copyTree(folder, signal, { to, isLeftOut });
  }
  for (const config of [join(to, 'config'), join(to, 'config.worktree')].filter((path) => existsSync(path))) {
    const text = readFileSync(config, 'utf8').replace(/^[ \t]*(worktree|bare|fsmonitor)[ \t]*=.*$/gim, '');
    rmSync(config);
    writeFileSync(config, text);
  }
}

function pointedTo(file: string): string | undefined {
  const folder = folderNamedIn(file);
  return folder && realPathOf(folder);
}
