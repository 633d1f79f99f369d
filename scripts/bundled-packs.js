// Compiles packs/ into the one file that the programs read them from.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tsImport } from 'tsx/esm/api';

const { bundledFiles, bundledSections } = await tsImport('../server/src/packs/bundled.ts', import.meta.url);
const { INDEX_BYTES, PACKS_FILE } = await tsImport('../server/src/packs/bundled-file.ts', import.meta.url);

export function saveBundledPacks(folder) {
  const index = {};
  const parts = [];
  let offset = 0;
  for (const pack of bundledFiles()) {
    index[pack] = {};
    for (const [section, entries] of bundledSections(pack)) {
      const part = Buffer.from(JSON.stringify(entries));
      index[pack][section] = [offset, part.length];
      parts.push(part);
      offset += part.length;
    }
  }
  const head = Buffer.from(JSON.stringify(index).padEnd(INDEX_BYTES));
  if (head.length > INDEX_BYTES)
    throw new Error(`The index of the packs needs ${head.length} bytes: raise INDEX_BYTES.`);
  writeFileSync(join(folder, PACKS_FILE), Buffer.concat([head, ...parts]));
}
