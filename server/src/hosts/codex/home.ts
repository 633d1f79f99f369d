import { join } from 'node:path';
import { type Environment, profileFolder } from '../../system/index.ts';

/** Where Codex keeps a user's settings and sessions. */
export function codexHome(env: Environment): string {
  return env.CODEX_HOME || join(profileFolder(env), '.codex');
}
