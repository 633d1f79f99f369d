import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { listFolder } from '../../system/file-kinds.ts';
import { isWithin } from '../../system/paths.ts';
import { copyInstalled, unlessUnreadable } from './copy.ts';
import { copyLink, isFolder, linkTo, realPathOf, type Roots } from './links.ts';
import { isCache } from './survey.ts';

/** Gives the copy its own `.git`, `node_modules`, virtual environment or the like. */
export async function copyDependency(path: string, roots: Roots, signal?: AbortSignal): Promise<void> {
  const from = join(roots.real, path);
  const to = join(roots.copy, path);
  const real = realPathOf(from);
  if (real === undefined) return;
  if (basename(path) === '.git') return copyRepository(from, to, roots, signal);
  if (!lstatSync(from).isSymbolicLink()) return copyInstalled([from, to], roots, signal);
  if (basename(path) === 'node_modules' && !isWithin(roots.real, real)) linkPackages(real, to, roots);
  else unlessUnreadable(() => copyLink(from, to, roots));
}

/** A package of a monorepo finds its dependencies in a folder above it, so the copy gets such a folder too. */
export function linkHoistedPackages(roots: Roots): void {
  for (let folder = dirname(roots.real); folder !== dirname(folder); folder = dirname(folder)) {
    const modules = join(folder, 'node_modules');
    if (!isFolder(modules)) continue;
    linkPackages(modules, join(dirname(roots.copy), 'node_modules'), roots);
    return;
  }
}

/** One link a package, since the folder as a whole can hold workspace links into the real project. */
function linkPackages(from: string, to: string, roots: Roots): void {
  mkdirSync(to, { recursive: true });
  for (const child of listFolder(from)) {
    const [real, link] = [join(from, child.name), join(to, child.name)];
    if (child.isDirectory() && /^(@|\.bin$)/.test(child.name)) linkPackages(real, link, roots);
    else if (!isCache(child.name)) unlessUnreadable(() => linkTo(realPathOf(real), link, roots));
  }
}

/** A worktree's or submodule's `.git` is a file that points to the real repository. The copy gets a whole one. */
async function copyRepository(from: string, to: string, roots: Roots, signal?: AbortSignal): Promise<void> {
  const own = isFolder(from) ? from : pointedTo(from);
  if (own === undefined) return;
  const common = pointedTo(join(own, 'commondir'));
  const isTieToRealFiles = (folder: string, path: string) =>
    ['worktrees', 'modules', 'commondir', 'gitdir', 'index.lock'].some((name) => path === join(folder, name));

  await copyInstalled([own, to], roots, signal, (path) => isTieToRealFiles(own, path));
  if (common !== undefined) {
    const isOwn = (path: string) => !isFolder(path) && existsSync(join(to, path.slice(common.length)));
    await copyInstalled([common, to], roots, signal, (path) => isTieToRealFiles(common, path) || isOwn(path));
  }
  for (const config of [join(to, 'config'), join(to, 'config.worktree')].filter((path) => existsSync(path))) {
    const text = readFileSync(config, 'utf8').replace(/^[ \t]*(worktree|bare|fsmonitor)[ \t]*=.*$/gim, '');
    rmSync(config);
    writeFileSync(config, text);
  }
}

function pointedTo(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  return realPathOf(
    resolve(
      dirname(file),
      readFileSync(file, 'utf8')
        .replace(/^gitdir:/, '')
        .trim(),
    ),
  );
}
