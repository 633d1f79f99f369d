// Packs the parser of `prove` and its grammars into one text file, which a hook install copies like the others.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';

const GRAMMARS = ['javascript', 'typescript', 'tsx', 'python', 'go', 'rust', 'java'];

export function packGrammars(root) {
  const pack = (name) => {
    const bytes = readFileSync(join(root, 'node_modules', '@vscode', 'tree-sitter-wasm', 'wasm', `${name}.wasm`));
    return brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }).toString('base64');
  };
  const grammars = GRAMMARS.map((name) => [name, pack(`tree-sitter-${name}`)]);
  return JSON.stringify({ parser: pack('tree-sitter'), ...Object.fromEntries(grammars) });
}
