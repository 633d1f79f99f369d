import type { Packs } from '../../packs/index.ts';
import type { ScriptSummary } from '../../tools/index.ts';
import type { PathMapping } from '../config.ts';
import type { HookEvent } from '../event.ts';
import type { HookContext } from '../rule.ts';

/** What the ledger knows of the project. */
export interface ProjectContext {
  readonly packs: Packs;
  readonly projectFolder: string;
  readonly hookFolder: string;
  /** Where the agent is now. */
  readonly cwd: string;
  readonly mappings: readonly PathMapping[];
  /** The scripts that were read so far, by folder and command. */
  readonly scripts: Map<string, ScriptSummary | undefined>;
}

export function projectOf(
  { cwd }: HookEvent,
  { packs, projectFolder, hookFolder, config }: HookContext,
): ProjectContext {
  return { packs, projectFolder, hookFolder, cwd, mappings: config.paths, scripts: new Map() };
}

export function runsMappedCheck(command: string, { mappings }: ProjectContext): boolean {
  return mappings.some(({ checks }) => checks.some((check) => runsCheck(command, check)));
}

/** Whether a command has the words of a configured check, in order. Options and wrappers may come between them. */
export function runsCheck(command: string, check: string): boolean {
  const given = wordsOf(command);
  let position = 0;
  const lastPart = check.split('&&').at(-1) ?? check;
  return wordsOf(lastPart).every((word) => {
    position = given.indexOf(word, position) + 1;
    return position > 0;
  });
}

function wordsOf(command: string): string[] {
  const words = command.replace(/["']/g, '').trim().split(/\s+/);
  return words.map((word) => word.replace(/^\.\//, '')).filter((word) => word !== 'run');
}
