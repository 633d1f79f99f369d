import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A command that the project seems to check itself with. */
export interface Suggestion {
  readonly name: string;
  readonly run: string;
  /** Why it would make a poor check. */
  readonly flaw?: string | undefined;
}

export function hasAny(folder: string, ...names: string[]): boolean {
  return names.some((name) => existsSync(join(folder, name)));
}

/** The text of those of the named files that exist, to be searched for signs of a tool. */
export function textOf(folder: string, ...names: string[]): string {
  return names
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path) && statSync(path).isFile())
    .map((path) => new TextDecoder().decode(readFileSync(path)))
    .join('\n');
}
