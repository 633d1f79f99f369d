// The build replaces this module by its value, so the programs carry these packs and compile nothing at start-up.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { latinSource } from '../pattern/latin.ts';
import { bounded } from './boundary.ts';
import { compileEntries, entriesBySection } from './compile.ts';
import { type CompiledEntry, patternOf } from './entry.ts';
import { sectionOf } from './sections/index.ts';
import { type Boundary, PACK_FOLDERS, type PackFolder } from './sections/section.ts';

const PACKS = join(import.meta.dirname, '..', '..', '..', 'packs');

/** For each pack, such as `locale/en.txt`, and each of its sections: the compiled entries as JSON, parsed on demand. */
export const BUNDLED_PACKS: Readonly<Record<string, Partial<Record<string, string>>>> = Object.fromEntries(
  readdirSync(PACKS, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .sort()
    .flatMap((file) => {
      const folder = PACK_FOLDERS.find((name) => file.startsWith(`${name}/`) && file.endsWith('.txt'));
      return folder ? [[file, compileBundledPack(file, folder)]] : [];
    }),
);

function compileBundledPack(file: string, folder: PackFolder): Record<string, string> {
  const refuse = (line: number, problem: string) => {
    throw new Error(`packs/${file}:${line}: ${problem}`);
  };
  const sections = entriesBySection(readFileSync(join(PACKS, file), 'utf8'), folder);
  return Object.fromEntries(
    Array.from(sections, ([name, written]) => {
      const boundary = sectionOf(folder, name)?.boundary ?? 'anywhere';
      return [name, JSON.stringify(compileEntries(written, refuse).map((entry) => withTranslation(entry, boundary)))];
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
