// Bundles the programs into dist/. Name some (`node scripts/build.js cli`) to build only those.
import { build } from 'esbuild';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

const PROGRAMS = {
  cli: { entryPoints: ['server/src/cli/main.ts'], banner: { js: '#!/usr/bin/env node' } },
  hook: { entryPoints: ['server/src/hook/main.ts'] },
  'hook-engine': { entryPoints: ['server/src/hook/engine.ts'] },
  server: { entryPoints: ['server/src/lsp/main.ts'] },
  extension: { entryPoints: ['client/src/extension.ts'], external: ['vscode'] },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROGRAMS);
await Promise.all(
  names
    .filter((name) => existsSync(join(root, PROGRAMS[name].entryPoints[0])))
    .map((name) =>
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
        logLevel: 'warning',
      }),
    ),
);
