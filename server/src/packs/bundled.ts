// The build replaces this module by its value, so the programs carry these packs and compile nothing at start-up.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileEntries, entriesBySection } from './compile.ts';
import { PACK_FOLDERS, type PackFolder } from './sections/section.ts';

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
    Array.from(sections, ([name, written]) => [name, JSON.stringify(compileEntries(written, refuse))]),
  );
}
