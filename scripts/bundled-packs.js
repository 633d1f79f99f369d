// Compiles packs/ into the one file that the programs read them from. packs/bundled-file.ts describes it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tsImport } from 'tsx/esm/api';

const load = (name) => tsImport(`../server/src/packs/${name}.ts`, import.meta.url);
const { compileFolder } = await load('bundled');
const { PACKS_FILE, ROOT_BYTES } = await load('bundled-file');
const { PACK_FOLDERS } = await load('sections/section');

export function saveBundledPacks(destination) {
  const parts = [];
  let offset = ROOT_BYTES;
  const save = (value) => {
    const part = Buffer.from(JSON.stringify(value));
    parts.push(part);
    offset += part.length;
    return [offset - part.length, part.length];
  };
  const saveEntries = (entries) =>
    save(entries.map(({ translated, ...entry }) => ({ ...entry, translatedAt: translated && save(translated) })));
  const saveFolder = (folder) => save(mapValues(compileFolder(folder), (sections) => mapValues(sections, saveEntries)));

  const root = JSON.stringify(Object.fromEntries(PACK_FOLDERS.map((folder) => [folder, saveFolder(folder)])));
  writeFileSync(join(destination, PACKS_FILE), Buffer.concat([Buffer.from(root.padEnd(ROOT_BYTES)), ...parts]));
}

function mapValues(map, change) {
  return Object.fromEntries(Array.from(map, ([key, value]) => [key, change(value)]));
}
