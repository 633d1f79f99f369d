// The bundled packs, compiled from their sources. The build saves the result, and gives the programs bundled-file.ts
// in this module's place.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { latinSource } from '../pattern/latin.ts';
import { bounded } from './boundary.ts';
import { compileEntries, entriesBySection } from './compile.ts';
import { type CompiledEntry, type PackEntry, patternOf } from './entry.ts';
import { folderOf } from './lookup.ts';
import { sectionOf } from './sections/index.ts';
import type { Boundary } from './sections/section.ts';

const PACKS = join(import.meta.dirname, '..', '..', '..', 'packs');

/** Paths such as `locale/en.txt`. */
export function bundledFiles(): string[] {
  return readdirSync(PACKS, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.txt'))
    .sort();
}

export function bundledEntries(file: string, section: string): PackEntry[] {
  return bundledSections(file).get(section) ?? [];
}

const compiledPacks = new Map<string, Map<string, PackEntry[]>>();

export function bundledSections(file: string): Map<string, PackEntry[]> {
  const sections = compiledPacks.get(file) ?? compilePack(file);
  compiledPacks.set(file, sections);
  return sections;
}

function compilePack(file: string): Map<string, PackEntry[]> {
  const refuse = (line: number, problem: string): never => {
    throw new Error(`packs/${file}:${line}: ${problem}`);
  };
  const folder = folderOf(file) ?? refuse(1, 'the hook reads no pack in this folder');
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
