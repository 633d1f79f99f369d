// The bundled packs, compiled from their sources. The build saves the result, and gives the programs bundled-file.ts
// in this module's place.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { latinSource } from '../pattern/index.ts';
import { bounded } from './boundary.ts';
import { compileEntries, entriesBySection } from './compile.ts';
import { type CompiledEntry, type PackEntry, patternOf } from './entry.ts';
import { sectionOf } from './sections/index.ts';
import type { Boundary, PackFolder } from './sections/section.ts';

const PACKS = join(import.meta.dirname, '..', '..', '..', 'packs');

type Sections = ReadonlyMap<string, PackEntry[]>;

const compiledFolders = new Map<PackFolder, ReadonlyMap<string, Sections>>();

export function bundledFolder(folder: PackFolder): [string, (section: string) => PackEntry[]][] {
  const packs = compiledFolders.get(folder) ?? compileFolder(folder);
  compiledFolders.set(folder, packs);
  return Array.from(packs, ([name, sections]) => [name, (section) => sections.get(section) ?? []]);
}

export function translationsOf(entry: PackEntry): PackEntry['translated'] {
  return entry.translated;
}

export function compileFolder(folder: PackFolder): ReadonlyMap<string, Sections> {
  const names = readdirSync(join(PACKS, folder)).filter((name) => name.endsWith('.txt'));
  return new Map(names.sort().map((name) => [name, compilePack(folder, `${folder}/${name}`)]));
}

function compilePack(folder: PackFolder, file: string): Sections {
  const refuse = (line: number, problem: string): never => {
    throw new Error(`packs/${file}:${line}: ${problem}`);
  };
  const sections = entriesBySection(readFileSync(join(PACKS, file), 'utf8'), folder);
  return new Map(
    Array.from(sections, ([name, written]) => {
      const boundary = sectionOf(folder, name)?.boundary ?? 'anywhere';
      const entries = compileEntries(written, refuse).map((entry) => withTranslation(entry, boundary));
      return [name, entries.map((entry) => ({ ...entry, file, section: name, bundled: true }))];
    }),
  );
}

function withTranslation(entry: CompiledEntry, boundary: Boundary): CompiledEntry {
  const translated = [entry.pattern, ...(entry.unless ?? [])].map((source, index) => {
    const pattern = patternOf(source, entry);
    return latinSource(pattern, index === 0 ? bounded(pattern.tree, boundary) : pattern.tree);
  });
  return translated.every((source) => source !== undefined) ? { ...entry, translated } : entry;
}
