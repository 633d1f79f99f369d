// Which commands of a line the `allow/` entries exempt.
import type { EntrySet, PackEntry, Packs } from '../packs/index.ts';
import { type Command, type CommandLine, fileChanges, isFedArguments } from '../shell/index.ts';
import { entriesByLine } from './line-search.ts';
import { type LineStart, SCOPED_ENTRY_START, scopedLine, scopeFinder } from './scoped-line.ts';
import { type CommandView, oneLine, viewsOfLine } from './views.ts';

/** The first `allow/` entry that exempts some command of the line. */
export function findExemption(line: CommandLine, packs: Packs, start: LineStart): PackEntry | undefined {
  const [entry] = exemptViews(viewsOfLine(line), packs.allow(), line, start).values();
  return entry;
}

/** The views that `allow/` entries exempt, each with its entry. With no `start`, scoped entries exempt nothing. */
export function exemptViews(
  views: readonly CommandView[],
  allow: EntrySet,
  line: CommandLine,
  start: LineStart | undefined,
): Map<CommandView, PackEntry> {
  // A scoped line quotes other commands, and an entry that was written for one of those must not match it.
  const [scoped, plain] = [allow.where(isScoped), allow.where((entry) => !isScoped(entry))];
  const byScope = start && scoped.entries.length > 0 ? exemptByScope(views, scoped, line, start) : [];
  return new Map([...byScope, ...exemptAnywhere(views, plain)]);
}

export function isScoped({ pattern }: Pick<PackEntry, 'pattern'>): boolean {
  return pattern.startsWith(SCOPED_ENTRY_START);
}

function exemptByScope(
  views: readonly CommandView[],
  allow: EntrySet,
  line: CommandLine,
  start: LineStart,
): Map<CommandView, PackEntry> {
  const scopeOf = scopeFinder(line, start);
  const linesByView = views.map((view) => {
    const scope = scopeOf(view);
    return [view, scope ? [scopedLine(scope), scopedLine(scope, start.projectFolder)] : []] as const;
  });
  const byLine = entriesByLine(
    allow,
    linesByView.flatMap(([, lines]) => lines),
  );
  return new Map(
    linesByView.flatMap(([view, lines]) =>
      lines.flatMap((text) => byLine.get(text) ?? []).map((entry) => [view, entry]),
    ),
  );
}

function exemptAnywhere(views: readonly CommandView[], allow: EntrySet): Map<CommandView, PackEntry> {
  const subjects = views.filter(({ text, subject }) => text === subject).map(({ text }) => text);
  // The bundled entries are about paths, and the words of `cd / && rm -rf build` do not give the real path.
  const bySubject = entriesByLine(
    allow.where(({ bundled }) => !bundled),
    subjects,
  );
  const commands = new Set(views.map(({ command }) => command));
  const deletions = new Map(Array.from(commands, (command) => [command, deletionsOf(command)]));
  const byDeletion = entriesByLine(allow, [...deletions.values()].flat());
  const byCommand = new Map(
    Array.from(deletions, ([command, lines]) => {
      const entries = lines.map((line) => byDeletion.get(line));
      return [command, entries.includes(undefined) ? undefined : entries[0]];
    }),
  );
  return new Map(
    views.flatMap((view) => {
      const entry =
        (restsOnGuess(view.command) ? undefined : bySubject.get(view.subject)) ?? byCommand.get(view.command);
      return entry ? [[view, entry]] : [];
    }),
  );
}

/** Whether a variable in it, or in a script around it, may hold something other than what was filled in. */
function restsOnGuess(command: Command): boolean {
  return [...command.wrappers, command].some(({ words }) => words.some(({ guessed }) => guessed));
}

/** For a command that only deletes files that it names here: `rm -rf PATH` for each path that it may mean. */
function deletionsOf(command: Command): string[] {
  const { words, remote, folderIsGuessed } = command;
  const isGuessedOutside = restsOnGuess({ ...command, words: [] }) && !words.some(({ guessed }) => guessed);
  if (remote || isFedArguments(command) || isGuessedOutside) return [];
  const written = { ...command, words: words.map((word) => (word.guessed ? { ...word, resolved: word.value } : word)) };
  const changes = [command, { ...written, folder: folderIsGuessed ? undefined : command.folder }].flatMap(fileChanges);
  return changes.every(({ kind }) => kind === 'remove') ? changes.map(({ path }) => oneLine(['rm -rf', path])) : [];
}
