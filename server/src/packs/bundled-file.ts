// The bundled packs, as the build saved them. As part of a program, all of them would be loaded for every event.
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { readChunk } from '../system/file-lines.ts';
import { lazy } from '../system/lazy.ts';
import type { PackEntry } from './entry.ts';

/** For each pack and each of its sections: where the JSON of its entries starts after the index, and its length. */
type Index = Partial<Record<string, Partial<Record<string, readonly [number, number]>>>>;

export const PACKS_FILE = 'packs.data';
/** The index comes first, padded to this length. The file has no line break, so Git cannot move an offset. */
export const INDEX_BYTES = 24 * 1024;

// The file stays open, so that an upgrade cannot come between the index and a section.
const saved = lazy(() => {
  const file = openSync(join(__dirname, PACKS_FILE), 'r');
  return { file, index: JSON.parse(readChunk(file, 0, INDEX_BYTES).toString()) as Index };
});

export function bundledFiles(): string[] {
  return Object.keys(saved().index);
}

export function bundledEntries(pack: string, section: string): PackEntry[] {
  const { file, index } = saved();
  const sections = index[pack] ?? {};
  const place = Object.hasOwn(sections, section) ? sections[section] : undefined;
  return place ? (JSON.parse(readChunk(file, INDEX_BYTES + place[0], place[1]).toString()) as PackEntry[]) : [];
}
