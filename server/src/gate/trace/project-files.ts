import { join, posix } from 'node:path';
import { isSecretPath } from '../../guard/index.ts';
import { kindOfPath, LIMITS, tryTextFile } from '../../system/index.ts';

/** A path from the root, with forward slashes. Undefined when it lies outside, or when a variable hides it. */
export function projectPath(folder: string, written: string): string | undefined {
  if (written === '' || /^([/\\~]|[a-z]:[/\\])|[$`\0\n]/i.test(written)) return undefined;
  const path = posix.join(folder, written.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
  return path === '..' || path.startsWith('../') ? undefined : path;
}

export function isFile(root: string, path: string): boolean {
  return kindOfPath(join(root, path)) === 'file';
}

/** The text of a script or manifest. Undefined for what is missing, secret, binary or too large to be one. */
export function readProjectText(root: string, path: string): string | undefined {
  return isSecretPath(path) ? undefined : tryTextFile(join(root, path), LIMITS.followedScriptBytes);
}
