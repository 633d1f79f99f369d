// Run by the build: compiles packs/ into the one file that bundled.ts reads.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { latinSource } from '../pattern/index.ts';
import { bounded } from './boundary.ts';
import { type Pointer, ROOT_BYTES } from './bundled.ts';
import { type CompiledEntry, compileEntries, entriesBySection, type PackEntry, patternOf } from './entry.ts';
import { parsePack } from './grammar.ts';
import { sectionOf } from './sections/index.ts';
import { type Boundary, PACK_FOLDERS, type PackFolder } from './sections/section.ts';

/** The content of packs.data. A faulty entry throws. */
export function precompilePacks(packsFolder: string): Buffer {
  const parts: Buffer[] = [];
  let offset = ROOT_BYTES;
  const save = (value: unknown): Pointer => {
    const part = Buffer.from(JSON.stringify(value));
    parts.push(part);
    offset += part.length;
    return [offset - part.length, part.length];
  };
  const savePack = (folder: PackFolder, file: string) => {
    const refuse = (line: number, problem: string): never => {
      throw new Error(`packs/${file}:${line}: ${problem}`);
    };
    const syntax = parsePack(readFileSync(join(packsFolder, file), 'utf8'));
    return tableOf(entriesBySection(syntax, folder), (written, section) => {
      const boundary = sectionOf(folder, section)?.boundary ?? 'anywhere';
      const entries = compileEntries(written, refuse).map((entry): PackEntry => {
        const translations = translate(entry, boundary);
        return { ...entry, file, section, bundled: true, translatedAt: translations && save(translations) };
      });
      return save(entries);
    });
  };
  const saveFolder = (folder: PackFolder) => {
    const names = readdirSync(join(packsFolder, folder)).filter((name) => name.endsWith('.txt'));
    return save(Object.fromEntries(names.sort().map((name) => [name, savePack(folder, `${folder}/${name}`)])));
  };
  const root = JSON.stringify(Object.fromEntries(PACK_FOLDERS.map((folder) => [folder, saveFolder(folder)])));
  return Buffer.concat([Buffer.from(root.padEnd(ROOT_BYTES)), ...parts]);
}

function tableOf<Value>(map: ReadonlyMap<string, Value>, save: (value: Value, key: string) => Pointer) {
  return Object.fromEntries(Array.from(map, ([key, value]) => [key, save(value, key)]));
}

function translate(entry: CompiledEntry, boundary: Boundary): string[] | undefined {
  const translated = [entry.pattern, ...(entry.unless ?? [])].map((source, index) => {
    const pattern = patternOf(source, entry);
    return latinSource(pattern, index === 0 ? bounded(pattern.tree, boundary, { bundled: true }) : pattern.tree);
  });
  return translated.every((source) => source !== undefined) ? translated : undefined;
}
