import { type Dirent, existsSync } from 'node:fs';
import { join } from 'node:path';
import { lists } from '../../shell/index.ts';
import { isWorktreesFolder, listFolder, paced } from '../../system/index.ts';

/**
 * Two kinds of folder are never listed, and only handled whole: a `dependency`, which a tool installs, such as
 * `node_modules` and `.git`; and an `ignored` one, which git ignores and no command names.
 */
export type EntryKind = 'file' | 'folder' | 'link' | 'dependency' | 'ignored';

/** What a project holds. Paths are relative to the root, with forward slashes. */
export interface Survey {
  readonly root: string;
  /** A folder comes before what is in it. */
  readonly entries: ReadonlyMap<string, EntryKind>;
  readonly files: ReadonlySet<string>;
  /** The entries that git ignores, but for dependencies. */
  readonly ignored: ReadonlySet<string>;
}

export interface SurveyOptions {
  /** What git ignores. */
  readonly ignored: ReadonlySet<string>;
  /** Ignored paths that are listed all the same, with what is under them. */
  readonly opened?: readonly string[];
  readonly signal?: AbortSignal;
}

const DEPENDENCIES =
  '.git .hg .svn .jj node_modules bower_components .yarn .pnpm-store .tox .nox .terraform .bundle Pods';
const DEPENDENCY_MARKERS = ['pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG', '.rustc_info.json'];
const VENDOR_MARKERS = ['modules.txt', 'autoload.php', 'bundle'];
const CACHES = '.cache .truthgate __pycache__ .pytest_cache .mypy_cache .ruff_cache .turbo .gradle .eslintcache';

export async function surveyProject(root: string, options: SurveyOptions): Promise<Survey> {
  const { opened = [], signal } = options;
  const isOpened = (path: string) =>
    opened.some((one) => `${one}/`.startsWith(`${path}/`) || path.startsWith(`${one}/`));
  const entries = new Map<string, EntryKind>();
  const ignored = new Set<string>();
  const folders = [''];
  for await (const folder of paced(folders, signal)) {
    for (const child of listFolder(join(root, folder))) {
      const path = folder === '' ? child.name : `${folder}/${child.name}`;
      if (isCache(child.name) || isWorktreesFolder(path)) continue;
      const kind = kindOf(child, join(root, path));
      if (kind === undefined) continue;
      if (kind !== 'dependency' && (options.ignored.has(path) || ignored.has(folder))) ignored.add(path);
      const isClosed = kind === 'folder' && ignored.has(path) && !isOpened(path);
      entries.set(path, isClosed ? 'ignored' : kind);
      if (kind === 'folder' && !isClosed) folders.push(path);
    }
  }
  const files = new Set([...entries].flatMap(([path, kind]) => (kind === 'file' || kind === 'link' ? path : [])));
  return { root, entries, files, ignored };
}

/** A cache is neither broken nor copied. */
export function isCache(name: string): boolean {
  return (name.startsWith('.') || name.startsWith('_')) && lists(CACHES, name);
}

/** Undefined for a FIFO, a socket or a device. */
function kindOf(child: Dirent, path: string): EntryKind | undefined {
  if (child.isFile()) return child.name === '.git' ? 'dependency' : 'file';
  if (!child.isDirectory() && !child.isSymbolicLink()) return undefined;
  if (lists(DEPENDENCIES, child.name)) return 'dependency';
  const markers = child.name === 'vendor' ? [...DEPENDENCY_MARKERS, ...VENDOR_MARKERS] : DEPENDENCY_MARKERS;
  if (markers.some((name) => existsSync(join(path, name)))) return 'dependency';
  return child.isDirectory() ? 'folder' : 'link';
}
