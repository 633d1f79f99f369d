import { dirname } from 'node:path';
import { type Environment, errorCode, MEGABYTE } from '../../system/index.ts';
import { Doubt } from './finding.ts';
import type { Scene } from './scene.ts';

export class NotInstalled extends Doubt {}

/** What a program prints within the time that is left. Undefined when it answers with a failure. */
export function ask(program: string, args: readonly string[], scene: Scene, env: Environment = {}, input = '') {
  const { deadline, surroundings } = scene;
  const { stdout, status, error } = process.getBuiltinModule('node:child_process').spawnSync(program, args, {
    // Windows would look for the program in the project first.
    cwd: dirname(process.execPath),
    env: { ...surroundings.env, ...env },
    input,
    encoding: 'utf8',
    timeout: deadline.left(),
    killSignal: 'SIGKILL',
    maxBuffer: 64 * MEGABYTE,
    windowsHide: true,
  });
  if (errorCode(error) === 'ENOENT') throw new NotInstalled(`${program} is not installed`);
  if (errorCode(error) === 'ETIMEDOUT') throw deadline.missed();
  return status === 0 ? stdout : undefined;
}
