import type { Packs } from '../packs/index.ts';
import { escapePattern } from '../pattern/index.ts';
import type { CommandLine } from '../shell/index.ts';
import { LIMITS, MASK, UserError } from '../system/index.ts';
import { findDestructive } from './destructive.ts';
import { outsideVariable } from './outside-variables.ts';
import { type LineStart, type ScopedCommand, scopedLine, scopeFinder } from './scoped-line.ts';
import { viewsOfLine } from './views.ts';

const TOO_LONG = `it is too long for an entry, whose limit is ${LIMITS.regexCharacters} characters`;

/** The first few commands that stop a line, each with its scope. Throws a UserError when no entry could hold one. */
export function scopesToAllow(line: CommandLine, packs: Packs, start: LineStart): ScopedCommand[] {
  const { stopped, unchecked } = stoppedCommands(line, packs, start);
  if (unchecked) throw cannotAllow(unchecked);
  if (line.unparsed.length > 0) throw cannotAllow('it has a syntax error, so what it runs is not known');
  return stopped.map(({ command, scope }) => {
    if (!scope) throw cannotAllow(TOO_LONG);
    // An entry made from a mask would match nothing, and one with a wildcard there would match too much.
    if (scopedLine(scope).includes(MASK)) throw cannotAllow('a part of it is masked as a secret');
    const variable = outsideVariable(line, command, scope);
    if (variable) throw cannotAllow(`it takes $${variable} from outside the line, which may hold anything next time`);
    if (command.folder === undefined && !command.remote)
      throw cannotAllow('the folder that it runs in cannot be told from the line');
    return scope;
  });
}

/** The same commands, as far as they have a scope, for someone who writes an entry by hand. */
export function scopesOfStopped(line: CommandLine, packs: Packs, start: LineStart): ScopedCommand[] {
  return stoppedCommands(line, packs, start).stopped.flatMap(({ scope }) => scope ?? []);
}

/** Text for an `allow/` pack that exempts this command in this scope, and nothing else. */
export function allowEntryFor(scope: ScopedCommand, project?: string): string {
  // Lint takes a bare `#` for the start of a comment.
  const pattern = `^${escapePattern(scopedLine(scope, project)).replaceAll('#', '[#]')}$`;
  if (pattern.length > LIMITS.regexCharacters) throw cannotAllow(TOO_LONG);
  return `# case-sensitive\n${pattern}\n`;
}

export function cannotAllow(because: string): UserError {
  return new UserError(`This command cannot be allowed, because ${because}. Nothing was written.`);
}

function stoppedCommands(line: CommandLine, packs: Packs, start: LineStart) {
  const { commands, unchecked } = findDestructive(line, packs, { lineStart: start });
  const views = viewsOfLine(line);
  const scopeOf = scopeFinder(line, start);
  // Where quoting hides the places in a script, its commands share one span. Each that fits gets an entry.
  const stopped = commands.flatMap(({ subject, start: from, end }) =>
    views
      .filter(({ text, command }) => text === subject && command.start < end && command.end > from)
      .map((view) => ({ command: view.command, scope: scopeOf(view) })),
  );
  return { stopped, unchecked };
}
