import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../../support/programs.js';
import { scratchFolder } from '../../support/scratch.js';

/** A new folder with the marketplace that `npm run package` writes to dist/plugin. */
export function buildPlugin() {
  const marketplace = scratchFolder();
  execFileSync(process.execPath, [join(ROOT, 'scripts', 'plugin.js'), marketplace], { cwd: ROOT });
  return marketplace;
}
