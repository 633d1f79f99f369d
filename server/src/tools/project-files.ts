// Paths in a project, and the texts of its scripts and manifests.
import { join, posix } from 'node:path';
import { kindOfPath, LIMITS, tryTextFile } from '../system/index.ts';
import { mayHoldSecrets } from './secret-paths.ts';

/** The shell lines that a package script or a Make target stands for. */
export interface ScriptTask {
  /** How a message names it. */
  readonly label: string;
  /** The manifests that define it. */
  readonly files: readonly string[];
  /** Each runs in a shell of its own, and the first failure ends the task. */
  readonly recipes: readonly Recipe[];
  /** These lines and nothing else decide its status, so a proof may rest on them. */
  readonly isExact: boolean;
  /** Its status after a failure, if that is not the failing line's. */
  readonly failureStatus?: number;
}

export interface Recipe {
  readonly text: string;
  readonly folder: string;
  /** Why the line's failure does not count, if it does not. */
  readonly ignoredBecause?: string;
}

/** A path from the root, with forward slashes. Undefined when it lies outside, or when a variable hides it. */
export function projectPath(folder: string, written: string): string | undefined {
  if (written === '' || /^([/\\~]|[a-z]:[/\\])|[$`\0\n]/i.test(written)) return undefined;
  const path = posix.join(folder, written.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
  return path === '..' || path.startsWith('../') ? undefined : path;
}

export function isFile(root: string, path: string): boolean {
  return kindOfPath(join(root, path)) === 'file';
}

export function hasAny(root: string, ...paths: string[]): boolean {
  return paths.some((path) => kindOfPath(join(root, path)) !== undefined);
}

/** The text of a script or manifest. Undefined for what is missing, secret, binary or too large to be one. */
export function readProjectText(root: string, path: string): string | undefined {
  return mayHoldSecrets(path) ? undefined : tryTextFile(join(root, path), LIMITS.followedScriptBytes);
}

/** The paths from the root that a word can stand for. A variable in front, as in `$DIR/x`, is taken for a folder. */
export function pathsFor(written: string, folders: readonly string[]): string[] {
  const rest = written.replace(/^(?!\$\{?(HOME|TMPDIR)\b)\$(\w+|\{[^}]*\}|\(\))\//, '');
  return [...new Set(folders.flatMap((folder) => projectPath(folder, rest) ?? []))];
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The path, and each folder above it up to but without the root. */
export function withAncestors(path: string): string[] {
  const paths = [path];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) paths.push(path.slice(0, end));
  return paths;
}
