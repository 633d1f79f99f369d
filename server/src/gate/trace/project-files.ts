import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isSecretPath } from '../../guard/secret-paths.ts';
import { LIMITS } from '../../system/limits.ts';

/** A path from the root, with forward slashes. Undefined when it lies outside, or when a variable hides it. */
export function projectPath(folder: string, written: string): string | undefined {
  if (written === '' || /^([/\\~]|[a-z]:[/\\])|[$`\0\n]/i.test(written)) return undefined;
  const path = posix.join(folder, written.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
  return path === '..' || path.startsWith('../') ? undefined : path;
}

export function isFile(root: string, path: string): boolean {
  return sizeOfFile(root, path) !== undefined;
}

/** The text of a script or manifest. Undefined for what is missing, secret, binary or too large to be one. */
export function readProjectText(root: string, path: string): string | undefined {
  const size = sizeOfFile(root, path);
  if (size === undefined || size > LIMITS.followedScriptBytes || isSecretPath(path)) return undefined;
  try {
    const text = new TextDecoder().decode(readFileSync(join(root, path)));
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

function sizeOfFile(root: string, path: string): number | undefined {
  try {
    const stats = statSync(join(root, path));
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}
