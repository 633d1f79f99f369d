import { join } from 'node:path';
import { type Environment, profileFolder } from '../../system/index.ts';

/** Gemini CLI's folder for the user. Its variable names the folder above that one. */
export function geminiHome(env: Environment): string {
  return join(env.GEMINI_CLI_HOME || profileFolder(env), '.gemini');
}
