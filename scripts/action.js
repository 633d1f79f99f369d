// The GitHub Action's entry. An action arrives as source, so this builds the command first, and needs only Node and npm.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';

const source = join(import.meta.dirname, '..');
const cliIn = (folder) => join(folder, 'dist', 'cli.cjs');

const cli = cliIn(existsSync(cliIn(source)) ? source : buildAside());
process.argv = [process.execPath, cli, 'github-action'];
await import(pathToFileURL(cli));

/** The action may lie inside the project, whose checks and controls must not meet our dependencies. */
function buildAside() {
  const copy = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'truthgate-action-'));
  const isSource = (path) => !['.git', '.cache', 'node_modules'].includes(relative(source, path));
  cpSync(source, copy, { recursive: true, filter: isSource });

  console.log('::group::Building Truthgate');
  const isBuilt = [['scripts/install-dependencies.js'], ['scripts/build.js', 'cli']].every(
    (args) => spawnSync(process.execPath, args, { cwd: copy, stdio: 'inherit' }).status === 0,
  );
  console.log('::endgroup::');
  if (isBuilt) return copy;
  console.log('::error title=Truthgate::Nothing was verified: the build failed. It needs npm on PATH, and a registry.');
  process.exit(1);
}
