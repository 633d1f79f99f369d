import { execFile } from 'node:child_process';
import { type Dirent, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Packs } from '../../packs/index.ts';
import { lists } from '../../shell/index.ts';
import { type Environment, isWorktreesFolder, listFolder, paced, ScratchFolder } from '../../system/index.ts';
import { findIn } from '../../tools/index.ts';

/**
 * Two kinds of folder are never listed, and only handled whole: a `dependency`, which a tool installs, such as
 * `node_modules` and `.git`; and an `ignored` one, which git ignores and no command names.
 */
export type EntryKind = 'file' | 'folder' | 'link' | 'dependency' | 'ignored';

/** What a project holds. Paths are relative to the root, with forward slashes. */
export interface ProjectListing {
  readonly root: string;
  /** What tells the kinds of its files. */
  readonly packs: Packs;
  /** A folder comes before what is in it. */
  readonly entries: ReadonlyMap<string, EntryKind>;
  readonly files: ReadonlySet<string>;
  /** The entries that git ignores, but for dependencies. */
  readonly ignored: ReadonlySet<string>;
}

export interface ListingOptions {
  readonly packs: Packs;
  /** What git ignores. */
  readonly ignored: ReadonlySet<string>;
  /** Ignored paths that are listed all the same, with what is under them. */
  readonly opened?: readonly string[];
  readonly signal?: AbortSignal;
}

const DEPENDENCY_MARKERS = ['pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG', '.rustc_info.json'];
const VENDOR_MARKERS = ['modules.txt', 'autoload.php', 'bundle'];
const CACHES = '.cache .truthgate __pycache__ .pytest_cache .mypy_cache .ruff_cache .turbo .gradle .eslintcache';

const LIST = '-c core.fsmonitor=false ls-files --others --ignored --exclude-standard --directory -z'.split(' ');

export async function listProject(root: string, options: ListingOptions): Promise<ProjectListing> {
  const { packs, opened = [], signal } = options;
  const isOpened = (path: string) =>
    opened.some((one) => `${one}/`.startsWith(`${path}/`) || path.startsWith(`${one}/`));
  const entries = new Map<string, EntryKind>();
  const ignored = new Set<string>();
  const folders = [''];
  for await (const folder of paced(folders, signal)) {
    for (const child of listFolder(join(root, folder))) {
      const path = folder === '' ? child.name : `${folder}/${child.name}`;
      if (isCache(child.name) || isWorktreesFolder(path)) continue;
      const kind = kindOf(child, join(root, path), packs);
      if (kind === undefined) continue;
      if (kind !== 'dependency' && (options.ignored.has(path) || ignored.has(folder))) ignored.add(path);
      const isClosed = kind === 'folder' && ignored.has(path) && !isOpened(path);
      entries.set(path, isClosed ? 'ignored' : kind);
      if (kind === 'folder' && !isClosed) folders.push(path);
    }
  }
  const files = new Set([...entries].flatMap(([path, kind]) => (kind === 'file' || kind === 'link' ? path : [])));
  return { root, packs, entries, files, ignored };
}

/** A cache is neither broken nor copied. */
export function isCache(name: string): boolean {
  return (name.startsWith('.') || name.startsWith('_')) && lists(CACHES, name);
}

/** Undefined for a FIFO, a socket or a device. */
function kindOf(child: Dirent, path: string, packs: Packs): EntryKind | undefined {
  if (child.isFile()) return child.name === '.git' ? 'dependency' : 'file';
  if (!child.isDirectory() && !child.isSymbolicLink()) return undefined;
  if (findIn(packs, 'dependency_folder', child.name)) return 'dependency';
  const markers = child.name === 'vendor' ? [...DEPENDENCY_MARKERS, ...VENDOR_MARKERS] : DEPENDENCY_MARKERS;
  if (markers.some((name) => existsSync(join(path, name)))) return 'dependency';
  return child.isDirectory() ? 'folder' : 'link';
}

/** The untracked paths that git ignores, a whole folder as one. Without git there are none. */
export async function listIgnored(root: string, env: Environment, signal?: AbortSignal): Promise<Set<string>> {
  const ask = async (...options: string[]) => {
    try {
      const { stdout } = await promisify(execFile)('git', [...options, ...LIST], {
        cwd: root,
        env,
        signal,
        maxBuffer: Infinity,
      });
      return stdout.split('\0').flatMap((path) => path.replace(/\/$/, '') || []);
    } catch {
      signal?.throwIfAborted();
      return undefined;
    }
  };
  const inRepository = await ask();
  if (inRepository && !inRepository.includes('.')) return new Set(inRepository);

  // The project is in no repository, or in one that ignores all of it. Its own .gitignore files still count.
  const empty = new ScratchFolder();
  try {
    for (const name of ['objects', 'refs']) mkdirSync(join(empty.path, name));
    writeFileSync(join(empty.path, 'HEAD'), 'ref: refs/heads/main\n');
    return new Set(await ask('--git-dir', empty.path, '--work-tree', root));
  } finally {
    await empty.remove();
  }
}
