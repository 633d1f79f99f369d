import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readProjectText } from '../trace/project-files.ts';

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
  return names.flatMap((name) => readProjectText(folder, name) ?? []).join('\n');
}
