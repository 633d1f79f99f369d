// Bundles the programs into dist/. Name some (`node scripts/build.js cli`) to build only those.
import { build } from 'esbuild';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSavedPacks, saveBundledPacks } from './bundled-packs.js';
import { licenceNotices } from './notices.js';

const root = join(import.meta.dirname, '..');

// The hook and the command are copied into users' projects, where their linters would find them.
const UNLINTED = '/* eslint-disable */';

const PROGRAMS = {
  cli: { entryPoints: ['server/src/cli/entry.ts'], banner: { js: `#!/usr/bin/env node\n${UNLINTED}` } },
  hook: { entryPoints: ['server/src/hook/main.ts'], banner: { js: UNLINTED } },
  'hook-engine': { entryPoints: ['server/src/hook/engine.ts'], banner: { js: UNLINTED } },
  // The server's code is inside the command.
  server: {
    stdin: { contents: `process.argv.splice(2, 0, '--as-server'); require('./cli.cjs');` },
    external: ['./cli.cjs'],
  },
  extension: { entryPoints: ['client/src/extension.ts'], external: ['vscode'] },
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
      // The source loads rare modules this way. The Node inside VS Code before 1.94 does not have it.
      define: { 'process.getBuiltinModule': 'require' },
      plugins: [readSavedPacks],
      legalComments: 'none',
      metafile: true,
      logLevel: 'warning',
    }),
  ),
);
saveBundledPacks(join(root, 'dist'));
const bundledFiles = results.flatMap(({ metafile }) => Object.keys(metafile.inputs).map((file) => join(root, file)));
writeFileSync(join(root, 'dist', 'NOTICES.txt'), licenceNotices(root, bundledFiles));
