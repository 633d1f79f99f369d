import { resolve } from 'node:path';
import { realPlace } from '../../system/index.ts';

export const lockFileOf = (logPath: string) => `${logPath}.lock`;
export const tornFileOf = (logPath: string) => `${logPath}.torn`;

/** The log, and the files that writing it can leave beside it. */
export function filesOfLog(logPath: string): string[] {
  const realPath = realPlace(resolve(logPath));
  return [realPath, lockFileOf(realPath), tornFileOf(realPath)];
}
