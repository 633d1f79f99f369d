// Writes truthgate.vsix from the built dist/.
import { createVSIX } from '@vscode/vsce';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const SIZE_LIMIT = 3_000_000;

const root = join(import.meta.dirname, '..');
const packagePath = join(root, 'truthgate.vsix');

await createVSIX({
  cwd: root,
  packagePath,
  // Every library is bundled, and there is no repository for the README's links to lead to.
  dependencies: false,
  rewriteRelativeLinks: false,
  allowMissingRepository: true,
});

const { size } = statSync(packagePath);
if (size >= SIZE_LIMIT) throw new Error(`truthgate.vsix is ${size} bytes, and must stay under ${SIZE_LIMIT}.`);
