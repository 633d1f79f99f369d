import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchEnvironment, scratchFolder } from './scratch.js';

export const ROOT = join(import.meta.dirname, '..', '..');
export const CLI = join(ROOT, 'dist', 'cli.cjs');
export const HOOK = join(ROOT, 'dist', 'hook.cjs');
export const SERVER = join(ROOT, 'dist', 'server.cjs');

/** Runs a Node program to its end and returns `{ status, stdout, stderr }`. */
export function runNode(program, args, { cwd = scratchFolder(), env = scratchEnvironment(), input = '' } = {}) {
  return spawnSync(process.execPath, [program, ...args], { cwd, env, input, encoding: 'utf8', maxBuffer: Infinity });
}

export function runCli(args, options) {
  return runNode(CLI, args, options);
}
