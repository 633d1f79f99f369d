// The bundled packs, as the build saved them: a tree of JSON texts that point at each other, so that an event reads
// only the parts that it needs. The file has no line break, so Git cannot move an offset.
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { lazy, programFolder, readChunk } from '../system/index.ts';
import type { PackEntry } from './entry.ts';
import type { PackFolder } from './sections/section.ts';

export type Pointer = readonly [offset: number, length: number];
type Pointers = Partial<Record<string, Pointer>>;

/** The file starts with a pointer for each folder, padded to this length. */
export const ROOT_BYTES = 256;

// The file stays open, so that an upgrade cannot come between a pointer and its target.
const file = lazy(() => openSync(join(programFolder(), 'packs.data'), 'r'));
const folders = lazy(() => read([0, ROOT_BYTES]) as Pointers);

/** For each pack of a folder, such as `en.txt`, what gives the entries of a section. */
export function bundledFolder(folder: PackFolder): [string, (section: string) => PackEntry[]][] {
  const packs = (read(folders()[folder]) ?? {}) as Record<string, Pointers>;
  return Object.entries(packs).map(([name, sections]) => [
    name,
    (section) => (Object.hasOwn(sections, section) ? (read(sections[section]) as PackEntry[]) : []),
  ]);
}

export function translationsOf(entry: PackEntry): string[] | undefined {
  return read(entry.translatedAt) as string[] | undefined;
}

function read(pointer: Pointer | undefined): unknown {
  return pointer && JSON.parse(readChunk(file(), pointer[0], pointer[1]).toString());
}
