import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../../system/errors.ts';
import { listFolder } from '../../system/file-kinds.ts';
import { MEGABYTE } from '../../system/limits.ts';
import { paced } from '../../system/pacing.ts';
import { copyLink, mentions, repoint, type Roots } from './links.ts';
import { isCache } from './survey.ts';

/** Where installers write the project's absolute path: launchers, and the files of an editable install. */
const NAMES_THE_ROOT = /[\\/](\.?bin|Scripts)[\\/][^\\/]+$|\.(pth|egg-link)$|__editable__[^\\/]*\.py$|pyvenv\.cfg$/;

/** Copies one file with its times, by which Make and git tell what has changed. It never writes to an existing path. */
export function copyFile(from: string, to: string): void {
  unlessUnreadable(() => {
    const stats = lstatSync(from);
    if (!stats.isFile()) return;
    copyFileSync(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  });
}

/** Copies a folder of installed files, so that none of them leads back into the real project. */
export async function copyInstalled(
  start: readonly [from: string, to: string],
  roots: Roots,
  signal?: AbortSignal,
  isLeftOut: (from: string) => boolean = () => false,
): Promise<void> {
  const folders = [start];
  for await (const [fromFolder, toFolder] of paced(folders, signal)) {
    mkdirSync(toFolder, { recursive: true });
    for (const child of listFolder(fromFolder)) {
      const from = join(fromFolder, child.name);
      const to = join(toFolder, child.name);
      if (isCache(child.name) || isLeftOut(from)) continue;
      if (child.isDirectory()) folders.push([from, to]);
      else if (child.isSymbolicLink()) unlessUnreadable(() => copyLink(from, to, roots));
      else copyFile(from, to);
      if (child.isFile() && NAMES_THE_ROOT.test(from)) unlessUnreadable(() => repointFile(to, roots));
    }
  }
}

/** What has vanished or may not be read is left out. If the command needs it, the intact world shows that. */
export function unlessUnreadable(copy: () => void): void {
  try {
    copy();
  } catch (error) {
    if (!['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'EINVAL'].includes(errorCode(error) ?? '')) throw error;
  }
}

function repointFile(path: string, roots: Roots): void {
  const { size, mode } = lstatSync(path);
  const text = size > MEGABYTE ? '' : readFileSync(path, 'utf8');
  if (text.includes('\0') || !mentions(text, roots.real)) return;
  unlinkSync(path);
  writeFileSync(path, repoint(text, roots), { mode, flag: 'wx' });
}
