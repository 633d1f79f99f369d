import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { ROOT } from './programs.js';

export const CACHE = join(ROOT, '.cache');

export const onPath = (program) => which.sync(program, { nothrow: true });

/** The folder that a package is installed in, or undefined if it is not there and neither is micromamba. */
export function fromCondaForge(name, version) {
  const prefix = join(CACHE, `${name}-${version}`);
  // Written last, so that an interrupted install is made again.
  const marker = join(prefix, 'installed');
  if (existsSync(marker)) return prefix;
  if (!onPath('micromamba')) return undefined;
  console.log(`Installing ${name} ${version} into .cache`);
  rmSync(prefix, { recursive: true, force: true });
  const args = ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', `${name}=${version}`];
  execFileSync('micromamba', args, { stdio: 'inherit' });
  writeFileSync(marker, '');
  return prefix;
}
