// Bundles the programs into dist/. Name some (`node scripts/build.js cli`) to build only those.
import { build } from 'esbuild';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tsImport } from 'tsx/esm/api';
import { packGrammars } from './grammars.js';
import { licenceNotices } from './notices.js';

const root = join(import.meta.dirname, '..');

// The hook and the command are copied into users' projects, where their linters would find them.
const UNLINTED = '/* eslint-disable */';

const PROGRAMS = {
  cli: { entryPoints: ['server/src/cli/entry.ts'], banner: { js: `#!/usr/bin/env node\n${UNLINTED}` } },
  hook: { entryPoints: ['server/src/hosts/main.ts'], banner: { js: UNLINTED } },
  'hook-engine': { entryPoints: ['server/src/hosts/respond.ts'], banner: { js: UNLINTED } },
  'hook-tools': { entryPoints: ['server/src/hosts/respond-to-tool.ts'], banner: { js: UNLINTED } },
  'hook-opencode': { entryPoints: ['server/src/hosts/opencode/plugin/main.ts'], banner: { js: UNLINTED } },
  'hook-yaml': {
    stdin: { contents: "export { parseDocument } from 'yaml';", resolveDir: root },
    banner: { js: UNLINTED },
  },
  server: { entryPoints: ['server/src/lsp/launch.ts'] },
  extension: { entryPoints: ['client/src/extension.ts'], external: ['vscode'] },
};

// jsonc-parser fills its formatter's tables as it loads, even in a program that formats nothing.
const dropUnusedTables = {
  name: 'drop unused tables',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/string-intern$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, 'string-intern.js'),
      sideEffects: false,
    })),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROGRAMS);
if (names.includes('server') && !names.includes('cli')) names.push('cli');
const results = await Promise.all(
  names.map((name) =>
    build({
      ...PROGRAMS[name],
      absWorkingDir: root,
      outfile: `dist/${name}.cjs`,
      bundle: true,
      minify: true,
      platform: 'node',
      format: 'cjs',
      target: 'node20',
      // jsonc-parser's main build hides its imports from the bundler.
      mainFields: ['module', 'main'],
      // The source loads rare modules with `getBuiltinModule`, which the Node inside VS Code before 1.94 lacks.
      define: { 'process.getBuiltinModule': 'require', 'import.meta.filename': '__filename' },
      plugins: [dropUnusedTables],
      write: false,
      legalComments: 'none',
      metafile: true,
      logLevel: 'warning',
    }),
  ),
);
mkdirSync(join(root, 'dist'), { recursive: true });
for (const { path, text } of results.flatMap(({ outputFiles }) => outputFiles)) {
  writeFileSync(path, inAscii(text));
  if (text.startsWith('#!')) chmodSync(path, 0o755);
}
const { precompilePacks } = await tsImport('../server/src/packs/precompile.ts', import.meta.url);
writeFileSync(join(root, 'dist', 'packs.data'), precompilePacks(join(root, 'packs')));
if (names.includes('cli')) writeFileSync(join(root, 'dist', 'grammars.data'), packGrammars(root));
const bundledFiles = results.flatMap(({ metafile }) => Object.keys(metafile.inputs).map((file) => join(root, file)));
writeFileSync(join(root, 'dist', 'NOTICES.txt'), licenceNotices(root, bundledFiles));

/** esbuild leaves regex literals as they are, and one such character makes V8 hold the whole source in two bytes each. */
function inAscii(code) {
  return code.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
