import { join } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { type JsonObject, shellWord, UserError } from '../../system/index.ts';
import { readProjectText } from '../project-files.ts';

/** How a program is started so that it is found in any clone. */
export interface Launch {
  readonly run: string;
  readonly env?: Readonly<Record<string, string>>;
  /** What a fresh clone has to run once before. */
  readonly setup?: string | undefined;
}

/** Something that a project has defined to be run by name: a script, a recipe, an environment or a session. */
export interface Task extends Launch {
  readonly name: string;
  /** The shell lines that it stands for, as far as they can be read. The first failure ends it. */
  readonly lines: readonly string[];
  /** The lines may behave otherwise than in `sh`, or be only a part, so they cannot show that it never fails. */
  readonly isInexact?: boolean;
  /** It runs when its runner is given no name. */
  readonly isDefault?: boolean;
  /** What it is for, where its name does not say. */
  readonly purpose?: 'test' | undefined;
  /** Why it would make a poor check, whatever its lines are. */
  readonly flaw?: string | undefined;
}

/** A part of a task that is known only when it runs. As a program, it may fail. */
export const UNKNOWN = '$UNKNOWN';

const IGNORED = '\n) || true';

export function lineOf(words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}

/** A line whose failure its runner ignores. */
export function ignored(line: string): string {
  return `( ${line}${IGNORED}`;
}

export function isIgnored(line: string): boolean {
  return line.endsWith(IGNORED);
}

/** The lines of a task and of all that it needs, each task once. */
export function linesWithNeeds(
  name: string,
  partsOf: (name: string) => { needs: readonly string[]; lines: readonly string[] } | undefined,
): string[] {
  const reached = new Set([name]);
  for (const each of reached) for (const need of partsOf(each)?.needs ?? []) reached.add(need);
  return [...reached].reverse().flatMap((each) => partsOf(each)?.lines ?? UNKNOWN);
}

/** Empty if the file is missing. One that cannot be read is a UserError, since a spec without its tasks would mislead. */
export function readToml(root: string, path: string): JsonObject {
  try {
    return parse(readProjectText(root, path) ?? '');
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UserError(`${join(root, path)}:${error.line}:${error.column}: ${error.message.split('\n')[0] ?? ''}`);
  }
}

/** A text, or the texts of a list. */
export function textsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}
