import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import which from 'which';
import { CACHE, installOnce, isInstalled } from './cache.js';

export const onPath = (program) => which.sync(program, { nothrow: true });

/** The folder that a package is installed in, or undefined if it is not there and neither is micromamba. */
export function fromCondaForge(name, version) {
  const prefix = join(CACHE, `${name}-${version}`);
  if (!isInstalled(prefix) && !onPath('micromamba')) return undefined;
  const args = ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', `${name}=${version}`];
  installOnce(prefix, () => execFileSync('micromamba', args, { stdio: 'inherit' }));
  return prefix;
}
