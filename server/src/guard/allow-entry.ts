import type { Packs } from '../packs/index.ts';
import { escapePattern } from '../pattern/index.ts';
import type { CommandLine } from '../shell/index.ts';
import { LIMITS, MASK, UserError } from '../system/index.ts';
import { findDestructive } from './destructive.ts';

const MOST_ENTRIES = 50;

/**
 * Text to add to an `allow/` pack: for each command that stops this line, an entry that matches that command alone.
 * Throws a UserError when no entry would help.
 */
export function allowEntriesFor(line: CommandLine, packs: Packs): string {
  const { commands, unchecked } = findDestructive(line, packs, MOST_ENTRIES);
  if (unchecked) throw new UserError(`No allow entry can exempt this command, because ${unchecked}.`);
  // An entry made from a mask would match nothing, and one with a wildcard there would match too much.
  const isMasked = (text: string) => text.includes(MASK);
  if (commands.length === 0 ? isMasked(line.source) : commands.some(({ subject }) => isMasked(subject))) {
    throw new UserError(
      'No allow entry can be made from this command, because a part of it is masked as a secret. ' +
        'Pass the secret in an environment variable, or write the entry by hand.',
    );
  }
  if (commands.length === 0)
    throw new UserError('No destructive entry stops this command, so it needs no allow entry.');

  const patterns = new Set(commands.map(({ subject }) => `^${escapePattern(subject)}$`));
  if ([...patterns].some(({ length }) => length > LIMITS.regexCharacters)) {
    throw new UserError(`This command is too long for an entry, whose limit is ${LIMITS.regexCharacters} characters.`);
  }
  return Array.from(patterns, (pattern) => `# case-sensitive\n${pattern}\n`).join('\n');
}
