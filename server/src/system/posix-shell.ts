import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import type { Environment } from './folders.ts';

/** The program that runs `sh` syntax, if this machine has one. */
export function findPosixShell(env: Environment): string | undefined {
  if (process.platform !== 'win32') return '/bin/sh';
  const onPath = (name: string) => which.sync(name, { path: env.PATH ?? env.Path, nothrow: true }) ?? undefined;
  // Git for Windows brings a shell, but puts only git itself on PATH.
  const git = onPath('git');
  const besideGit = git && join(dirname(git), '..', 'bin', 'sh.exe');
  return onPath('sh') ?? (besideGit && existsSync(besideGit) ? besideGit : undefined);
}
