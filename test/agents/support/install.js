import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, installOnce } from '../../support/cache.js';

export const PLATFORM = `${process.platform}-${process.arch}`;

export const folderOf = ({ id, version }) => join(CACHE, `${id}-${version}`);
export const programOf = (client) => join(folderOf(client), 'node_modules', client.program);

/** No install script runs: each client's `program` is a file that one of its packages holds. */
export function installClient(client) {
  const prefix = folderOf(client);
  const flags = ['--prefix', prefix, '--include=optional', '--ignore-scripts', '--no-audit', '--no-fund'];
  installOnce(prefix, () => {
    mkdirSync(prefix);
    execFileSync('npm', ['install', ...flags, `${client.package}@${client.version}`], {
      cwd: prefix,
      stdio: 'inherit',
    });
    if (!existsSync(programOf(client))) throw new Error(`${client.package} installed no ${client.program}.`);
  });
}
