import { join } from 'node:path';
import { type Environment, profileFolder } from '../../system/index.ts';

/** Copilot CLI's folder for the user. */
export function copilotHome(env: Environment): string {
  return env.COPILOT_HOME || join(profileFolder(env), '.copilot');
}
