// Runs `npm ci` when the lockfile is not the one that was last installed, so a fresh clone needs no set-up step.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));

function isInstalled(name) {
  const manifest = join(root, 'node_modules', name, 'package.json');
  const wanted = packages[`node_modules/${name}`].version;
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === wanted;
}

if (!Object.keys(packages[''].devDependencies).every(isInstalled)) {
  // npm hands its own flags down to scripts, and those of `npm install --global` would misdirect this install.
  execSync('npm ci --include=dev --global=false --ignore-scripts --no-audit --no-fund', {
    cwd: root,
    stdio: 'inherit',
  });
}
