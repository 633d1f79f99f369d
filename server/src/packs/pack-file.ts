import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isSamePath, lazy, LIMITS, messageOf, readTextFile } from '../system/index.ts';
import { bundledFolder } from './bundled.ts';
import { compileEntries, entriesBySection, type PackEntry } from './entry.ts';
import { narrows, parsePack, type WrittenEntry } from './grammar.ts';
import type { PackRoot } from './lookup.ts';
import type { PackFolder } from './sections/section.ts';

/** A pack that has been found, and is read when its entries are first asked for. */
export interface PackFile {
  /** Such as `en.txt`. */
  readonly name: string;
  /** A bundled pack has none. */
  readonly root?: PackRoot;
  entriesOf(section: string): PackEntry[];
}

export interface Reading {
  /** Texts that stand in for the files at these paths. */
  readonly unsaved?: ReadonlyMap<string, string>;
  readonly onFault: (fault: string) => void;
}

export function bundledPacks(folder: PackFolder): PackFile[] {
  return bundledFolder(folder).map(([name, entriesOf]) => ({ name, entriesOf }));
}

export function userPacks(root: PackRoot, folder: PackFolder, reading: Reading): PackFile[] {
  return packPaths(join(root.path, folder), reading).map((file) => {
    const sections = lazy(() => entriesBySection({ entries: readEntries(file, folder, reading) }, folder));
    const onFault = (line: number, problem: string) =>
      reading.onFault(`${file}:${line}: this entry is left out, because ${problem}.`);
    return {
      name: basename(file),
      root,
      entriesOf: (section) =>
        compileEntries(sections().get(section) ?? [], onFault).map((entry) => ({
          ...entry,
          file,
          section,
          bundled: false,
        })),
    };
  });
}

/** An annotation that may have been meant to narrow an entry is never lost in silence, and never widens an exemption. */
function readEntries(file: string, folder: PackFolder, reading: Reading): WrittenEntry[] {
  const { entries, strayAnnotations } = parsePack(readPack(file, reading));
  const leftOut = new Set<WrittenEntry>();
  for (const { kind, line, next } of strayAnnotations.filter(narrows)) {
    if (!next) continue;
    if (folder === 'allow') leftOut.add(next);
    const outcome = folder === 'allow' ? 'is left out' : 'applies without it';
    reading.onFault(
      `${file}:${line}: this "# ${kind}" is not directly above an entry, so the entry on line ${next.line} ${outcome}.`,
    );
  }
  return entries.filter((entry) => !leftOut.has(entry));
}

export function packPaths(folder: string, { unsaved, onFault }: Reading): string[] {
  const open = [...(unsaved?.keys() ?? [])].filter((path) => isSamePath(dirname(path), folder));
  // By name, and as the editor spells the folder, because its texts are looked up by that.
  const paths = new Map(open.map((path) => [basename(path), path]));
  try {
    // Most of these folders do not exist, and asking costs far less than an exception.
    if (existsSync(folder))
      for (const name of readdirSync(folder)) paths.set(name, paths.get(name) ?? join(folder, name));
  } catch (error) {
    onFault(`The packs in ${folder} are left out: ${messageOf(error)}.`);
  }
  // Editors and macOS leave hidden companions, such as `.#en.txt` and `._en.txt`.
  const names = [...paths.keys()].filter((name) => name.endsWith('.txt') && !name.startsWith('.')).sort();
  return names.flatMap((name) => paths.get(name) ?? []);
}

export function readPack(path: string, { unsaved, onFault }: Reading): string {
  try {
    return unsaved?.get(path) ?? readTextFile(path, LIMITS.packBytes, { keepBom: true });
  } catch (error) {
    onFault(`${messageOf(error)}. This pack is left out.`);
    return '';
  }
}
