// Small files that last from one event to the next. Only the newest of each kind are kept.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Environment, keepNewestFiles, makePrivateFolder, stateFolder } from '../system/index.ts';

const FILES_KEPT = 200;

export function stateFile(env: Environment, kind: 'counters' | 'answers', key: readonly unknown[]): string {
  return join(stateFolder(env), kind, hashOf(key));
}

export function hashOf(key: readonly unknown[]): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', JSON.stringify(key)).slice(0, 32);
}

export function writeStateFile(path: string, text: string, flag: 'a' | 'wx'): void {
  const folder = makePrivateFolder(dirname(path));
  writeFileSync(path, text, { flag, mode: 0o600 });
  keepNewestFiles(folder, FILES_KEPT);
}
